"""Parses a card, such as "town 2-shot cop", into its faction and abilities."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import lru_cache

from game_core.refusals import SetupError
from game_core.rulesets.composed.catalogue import CULT, FACTIONS, MAFIA, ROLES, SWITCHABLE, WEREWOLVES, Ability, Effect

WHEN = ("odd-night", "even-night", "night-N", "novice")
TARGETED = ("indecisive", "self", "loyal", "disloyal", "weak", "lazy", "personal", "compulsive")
STAND_INS = ("backup-for", "enabler-for")
MODIFIERS = (*WHEN, "activated", "N-shot", "non-consecutive", *TARGETED, *STAND_INS, "day", "N-target")
ONLY_FOR = {Effect.RECRUIT: (CULT,), Effect.TRAITOR: (MAFIA, WEREWOLVES)}
NUMBERED = {
    "night-N": re.compile(r"night-([1-9][0-9]?)"),
    "N-shot": re.compile(r"([1-9][0-9]?)-shot"),
    "N-target": re.compile(r"([012])-target"),
}
LONGEST_CARD = 500


class CardFlaw(StrEnum):
    """The codes that this ruleset adds to a `SetupError`. Each comes with `card` and `word`, which may be empty."""

    NO_FACTION = auto()
    UNKNOWN_WORD = auto()
    MODIFIER_WITHOUT_ROLE = auto()
    MODIFIER_DOES_NOT_FIT = auto()
    WORD_TWICE = auto()
    WRONG_FACTION = auto()
    MILLER_AND_GODFATHER = auto()
    CARD_TOO_LONG = auto()
    BAD_SLOT = auto()
    TOO_MANY_DECKS = auto()
    BAD_SEATING = auto()
    ROLE_NOT_LISTED = auto()
    NEEDS_REVIEW = auto()


@dataclass(frozen=True, slots=True)
class Card:
    faction: str
    abilities: tuple[Ability, ...] = ()

    @property
    def held(self) -> list[Ability]:
        """The roles that he has, which leaves out those that he enables or is a backup for."""
        return [ability for ability in self.abilities if ability.is_held]

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(sorted(ability.role for ability in self.held))

    @property
    def text(self) -> str:
        words = [self.faction]
        for each in self.abilities:
            words += [*each.modifiers, each.role if each.label is None else f"{each.role}:{each.label}"]
        return " ".join(words)

    def has(self, effect: Effect) -> bool:
        return bool(self.abilities) and any(effect in each.effects and each.is_held for each in self.abilities)


@lru_cache(maxsize=1024)
def parse_card(text: str) -> Card:
    """Return the card with this text, or raise a `SetupError` with a `CardFlaw`."""
    if len(text) > LONGEST_CARD:
        raise SetupError(CardFlaw.CARD_TOO_LONG, card=text[:40], word="")
    faction, *words = text.split() or [""]
    if faction not in FACTIONS:
        raise SetupError(CardFlaw.NO_FACTION, card=text, word=faction)
    abilities: list[Ability] = []
    modifiers: list[str] = []
    for word in words:
        if _kind(word):
            modifiers.append(word)
            continue
        ability = _modified(text, _role(text, word), modifiers)
        if any(other.role == ability.role for other in abilities):
            raise SetupError(CardFlaw.WORD_TWICE, card=text, word=word)
        if any(faction not in ONLY_FOR.get(effect, FACTIONS) for effect in ability.effects if ability.is_held):
            raise SetupError(CardFlaw.WRONG_FACTION, card=text, word=word)
        abilities.append(ability)
        modifiers = []
    if modifiers:
        raise SetupError(CardFlaw.MODIFIER_WITHOUT_ROLE, card=text, word=modifiers[-1])
    card = Card(faction, tuple(abilities))
    if card.has(Effect.LOOKS_GUILTY) and card.has(Effect.LOOKS_TOWN):
        raise SetupError(CardFlaw.MILLER_AND_GODFATHER, card=text, word="")
    return card


def modifiers_for(ability: Ability) -> tuple[str, ...]:
    """Return the kinds of modifier that fit a role, out of `MODIFIERS`."""
    if Effect.POTIONS in ability.effects:
        return STAND_INS
    if ability.effects[0] in SWITCHABLE:
        return (*WHEN, "activated", "N-shot", *(("non-consecutive",) if ability.is_activated else ()))
    if ability.targets is None:
        return ()
    kinds = (*WHEN, "N-shot", "non-consecutive", *(TARGETED if ability.targets else ()))
    if Effect.MANUAL in ability.effects:
        return (*kinds, "N-target")
    by_day = not ability.finds.sees_visits if ability.finds else ability.effects[0] in (Effect.KILL, Effect.INVITE)
    return (*kinds, *STAND_INS, *(("day",) if by_day else ()))


def _kind(word: str) -> str | None:
    for kind, pattern in NUMBERED.items():
        if pattern.fullmatch(word):
            return kind
    return word if word in MODIFIERS and word not in NUMBERED else None


def _numbers(kind: str, modifiers: list[str]) -> list[int]:
    return [int(found[1]) for word in modifiers if (found := NUMBERED[kind].fullmatch(word))]


def _role(text: str, word: str) -> Ability:
    if word in ROLES:
        return ROLES[word]
    if found := re.fullmatch(r"manual:([0-9]{1,3})", word):
        return replace(ROLES["manual"], label=int(found[1]))
    raise SetupError(CardFlaw.UNKNOWN_WORD, card=text, word=word)


def _modified(text: str, role: Ability, modifiers: list[str]) -> Ability:
    shots = next(iter(_numbers("N-shot", modifiers)), None)
    targets = (
        next(iter(_numbers("N-target", modifiers)), role.targets) if Effect.MANUAL in role.effects else role.targets
    )
    if role.effects[0] in SWITCHABLE and ("activated" in modifiers or (shots and Effect.VEST not in role.effects)):
        targets = 0
    ability = replace(
        role,
        targets=targets,
        self_from=0 if "self" in modifiers else role.self_from,
        modifiers=tuple(modifiers),
        shots=shots,
        nights=tuple(_numbers("night-N", modifiers)),
    )
    seen = set()
    for word in modifiers:
        kind = _kind(word)
        if kind not in modifiers_for(ability):
            raise SetupError(CardFlaw.MODIFIER_DOES_NOT_FIT, card=text, word=word)
        if (once := word if kind == "night-N" else kind) in seen:
            raise SetupError(CardFlaw.WORD_TWICE, card=text, word=word)
        seen.add(once)
    return ability
