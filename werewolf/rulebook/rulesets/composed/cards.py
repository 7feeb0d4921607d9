"""Puts any card into words: its name, its glyph and its role message."""

import re
from collections.abc import Mapping

from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game_core.rulesets.composed import Ability, Card, Effect, parse_card
from game_core.rulesets.composed.catalogue import MAFIA, TEAMS, WEREWOLVES
from werewolf.rulebook.rulesets.composed.effects import AT_NIGHT, EFFECT_TEXTS, FINDING_TEXTS, MODIFIER_TEXTS
from werewolf.rulebook.rulesets.composed.names import FACTION_WORDS, MODIFIER_NAMES, ROLE_NAMES
from werewolf.rulebook.terms import RoleWords, Text

UNSHOWN_GLYPH = "❔"


class CardWords(dict[str, RoleWords]):
    """A rulebook's roles. It lists the plain cards, and words any other card when it is asked for.

    `role_names` names manual roles, as "manual:1". `flavour` is keyed by card, by manual role, or as "side:mafia".
    """

    def __init__(
        self, role_names: Mapping[str, str], side_names: Mapping[str, str], flavour: Mapping[str, str]
    ) -> None:
        self.role_names, self.side_names, self.flavour = role_names, side_names, flavour
        super().__init__({faction: self.__missing__(faction) for faction in FACTION_WORDS})

    def __missing__(self, text: str) -> RoleWords:
        if not text:
            return RoleWords(UNSHOWN_GLYPH, pgettext("blank in a story", "unknown"), "")
        if text.partition(" ")[0] not in FACTION_WORDS:  # A template tries `values` and `items` as keys first.
            raise KeyError(text)
        card = parse_card(text)
        glyph = ROLE_NAMES[card.abilities[0].role][0] if card.abilities else FACTION_WORDS[card.faction].glyph
        return RoleWords(glyph, _lazy_name(self, card), _lazy_message(self, card))

    def name(self, card: Card) -> str:
        faction, renamed = FACTION_WORDS[card.faction], self.side_names.get(card.faction)
        roles = " + ".join(ability_name(each, self.role_names) for each in card.abilities) or str(faction.member)
        if renamed:
            return f"{roles} ({renamed})"
        # "Cult leader" and a leader's own "Town Dream Weaver" say their side already.
        start = f"{faction.label} ".casefold()
        if not card.abilities or any(
            _role_name(each, self.role_names).casefold().startswith(start) for each in card.abilities
        ):
            return roles
        return pgettext("card", "{faction} {roles}").format(faction=faction.label, roles=roles)

    def message(self, card: Card) -> str:
        lines = [self.flavour.get(card.text, ""), self.flavour.get(f"side:{card.faction}", "")]
        for ability in card.abilities:
            text = " ".join(filter(None, (self.flavour.get(manual_key(ability)), ability_text(ability))))
            name = capfirst(ability_name(ability, self.role_names))
            lines.append(f"{name}: {text}" if len(card.abilities) > 1 else text)
        if sum(each.targets is not None and not each.by_day for each in card.held) > 1:
            lines.append(_("You can use one of your abilities each night."))
        if card.faction in TEAMS and not card.has(Effect.TRAITOR):
            lines.append(_("You share a room with your side."))
            if card.faction in (MAFIA, WEREWOLVES):
                lines.append(_("Together you have one kill a night, made by whoever sends it last."))
        return "\n".join(filter(None, [*lines, str(FACTION_WORDS[card.faction].goal)]))


_lazy_name, _lazy_message = lazy(CardWords.name, str), lazy(CardWords.message, str)


def manual_key(ability: Ability) -> str:
    """Returns the key under which a leader names and describes a manual role; "" for any other role."""
    if Effect.MANUAL not in ability.effects:
        return ""
    return ability.role if ability.label is None else f"{ability.role}:{ability.label}"


def _role_name(ability: Ability, role_names: Mapping[str, str]) -> str:
    return role_names.get(manual_key(ability)) or str(ROLE_NAMES[ability.role][1])


def ability_name(ability: Ability, role_names: Mapping[str, str] | None = None) -> str:
    role = _role_name(ability, role_names or {})
    modifiers = [_worded(MODIFIER_NAMES, word) for word in ability.modifiers if not word.endswith("-target")]
    for modifier in reversed(modifiers):
        role = pgettext("card", "{modifier} {role}").format(modifier=modifier, role=role)
    return role


def ability_text(ability: Ability) -> str:
    """Returns what a role with its modifiers does, addressed to its holder."""
    if "enabler-for" in ability.modifiers:
        return modifier_text("enabler-for")
    parts: list[Text] = []
    if ability.by_day:
        parts.append(modifier_text("day"))
    elif ability.targets is not None and not ability.is_activated:
        parts.append(AT_NIGHT[ability.targets])
    parts += [EFFECT_TEXTS[effect] for effect in ability.effects if effect in EFFECT_TEXTS]
    if ability.finds:
        parts.append(FINDING_TEXTS[ability.finds])
    if ability.is_activated:
        parts.append(modifier_text("activated"))
    if ability.nights:
        parts.append(MODIFIER_TEXTS["night-N"].format(count=", ".join(map(str, ability.nights))))
    told = ("day", "activated", "night-N", "N-target")
    parts += [modifier_text(word) for word in ability.modifiers if _kind(word) not in told]
    return " ".join(map(str, parts))


def modifier_text(word: str) -> str:
    """Returns what a modifier means. It takes "2-shot" as well as "N-shot"."""
    return _worded(MODIFIER_TEXTS, word)


def _kind(word: str) -> str:
    return re.sub(r"\d+", "N", word)


def _worded(texts: Mapping[str, Text], word: str) -> str:
    return texts[_kind(word)].format(count=re.sub(r"\D", "", word) or "N")
