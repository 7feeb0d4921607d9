"""Seats, the deck, the ruleset's options, and the roles that a leader renames or adds."""

from collections import Counter
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core import SetupError, check_setup, rules_for
from werewolf.games.dealing import short_deck
from werewolf.games.models import Game
from werewolf.planning.forms.section import Collapsible, FormSection, LineField, refuse_brackets
from werewolf.rulebook import Wording

OWN_ROLES = [f"custom_{number}" for number in range(1, 7)]
OWN_ROLE_FIELDS = ("name", "side", "text", "night_choice", "copies")
FEWEST_DROPS = 6


class RolesSection(FormSection):
    """The form section for seats and roles.

    A count that is left alone follows the suggestion for the seats, and the plain role fills up the rest.
    """

    template = "planning/roles_section.html"

    def prepare(self) -> None:
        self.rules = rules = rules_for(self.game.setup)
        self.fields["seat_count"] = forms.IntegerField(
            label=_("Players"),
            help_text=_("From {least} to {most}.").format(least=rules.min_seats, most=rules.max_seats),
            min_value=rules.min_seats,
            max_value=rules.max_seats,
            initial=self.game.seat_count,
        )
        self._add_roles()
        self._add_options()
        self.own_ids = OWN_ROLES if rules.takes_custom_roles else []
        for id in self.own_ids:
            self._add_own_role(id)
        self._add_drops()

    def _add_drops(self) -> None:
        words = Wording(self.game, renamed=False)
        cards = [(role.id, capfirst(words.role(role.id))) for role in self.rules.roles]
        cards += [
            (id, self[f"{id}_name"].value() or _("Own role {number}").format(number=number))
            for number, id in enumerate(self.own_ids, 1)
        ]
        typed = str(self["seat_count"].value())
        self.drop_names = drop_names(self, int(typed) if typed.isdecimal() and len(typed) < 3 else 0)
        for number, (name, card) in enumerate(zip_longest(self.drop_names, self.game.cards_to_drop), 1):
            self.fields[name] = forms.ChoiceField(
                label=_("Missing player {number}").format(number=number),
                choices=[("", "—"), *cards],
                required=False,
                initial=card,
            )

    def _add_roles(self) -> None:
        game, usual = self.game, Wording(self.game, renamed=False)
        suggested = self.rules.suggest(game.seat_count)
        for role in self.rules.roles:
            label, count = f"{usual.glyph(role.id)} {capfirst(usual.role(role.id))}", game.deck.count(role.id)
            self.fields[f"name_{role.id}"] = _role_name(label, game.role_names.get(role.id, ""))
            if role.id != self.rulebook.plain_role:
                self.fields[f"count_{role.id}"] = forms.TypedChoiceField(
                    label=label,
                    choices=[("", _("As suggested")), *((n, n) for n in role.counts if n <= self.rules.max_seats // 2)],
                    coerce=int,
                    empty_value=None,
                    required=False,
                    initial=count if role.id in game.counted_roles or count != suggested.count(role.id) else None,
                )

    def _add_options(self) -> None:
        defaults = {option.id: option.default for option in self.rules.options}
        for id, words in self.rulebook.options.items():
            initial = self.game.options.get(id, defaults[id])
            self.fields[f"option_{id}"] = (
                forms.ChoiceField(label=words.label, choices=list(words.choices.items()), initial=initial)
                if words.choices
                else forms.BooleanField(label=words.label, required=False, initial=initial)
            )
        if review := self.fields.get("option_review"):
            review.help_text = _("Always on if the game has a role of your own.")

    def _add_own_role(self, id: str) -> None:
        role: dict[str, Any] = next((role for role in self.game.custom_roles if role["id"] == id), {})
        sides = [(side, capfirst(words.name)) for side, words in self.rulebook.sides.items()]
        self.fields |= {
            f"{id}_name": _role_name(_("Name"), role.get("name", "")),
            f"{id}_side": forms.ChoiceField(
                label=_("Wins with"), choices=sides, required=False, initial=role.get("side", sides[0][0])
            ),
            f"{id}_text": forms.CharField(
                label=_("What its player is told"),
                required=False,
                max_length=1000,
                widget=forms.Textarea(attrs={"rows": 3}),
                initial=role.get("text", ""),
            ),
            f"{id}_night_choice": forms.BooleanField(
                label=_("Chooses a player every night"), required=False, initial=role.get("night_choice", False)
            ),
            f"{id}_copies": forms.IntegerField(
                label=_("How many"),
                min_value=0,
                max_value=self.rules.max_seats,
                required=False,
                initial=self.game.deck.count(id) if role else 1,
            ),
        }

    def clean(self) -> dict[str, Any]:
        for id in self.own_ids:
            described = self.cleaned_data.get(f"{id}_text") or self.cleaned_data.get(f"{id}_night_choice")
            if described and self.cleaned_data.get(f"{id}_name") == "":
                self.add_error(f"{id}_name", _("Give this role a name."))
        if not self.errors:
            self._check(Game(ruleset=self.game.ruleset, **self.plan()))
        return self.cleaned_data

    def _check(self, game: Game) -> None:
        words = Wording(game)
        check_roles(game)
        names = Counter(words.role(role).casefold() for role in set(game.deck))
        if twice := sorted(name for name, count in names.items() if count > 1):
            raise forms.ValidationError(_("Two roles have the same name: {name}.").format(name=twice[0]))

    def plan(self) -> dict[str, Any]:
        data = self.cleaned_data
        own_roles = [
            {
                "id": id,
                "name": data[f"{id}_name"],
                "side": data[f"{id}_side"] or self.rules.sides[0],
                "text": data[f"{id}_text"],
                "night_choice": data[f"{id}_night_choice"],
            }
            for id in self.own_ids
            if data[f"{id}_name"]
        ]
        deck = self._deck([role["id"] for role in own_roles])
        options = {id: data[f"option_{id}"] for id in self.rulebook.options}
        if "review" in options and any(role["id"] in deck for role in own_roles):
            options["review"] = True  # Without it, nothing that such a role does could be part of the dawn.
        return {
            "seat_count": data["seat_count"],
            "deck": deck,
            "counted_roles": [role for role in self.rulebook.roles if data.get(f"count_{role}") is not None],
            "cards_to_drop": [data[name] for name in self.drop_names if data[name]],
            "options": options,
            "role_names": {role: data[f"name_{role}"] for role in self.rulebook.roles if data[f"name_{role}"]},
            "custom_roles": own_roles,
        }

    def _deck(self, own_ids: list[str]) -> list[str]:
        data, plain = self.cleaned_data, self.rulebook.plain_role
        suggested = self.rules.suggest(data["seat_count"])
        deck = []
        for role in self.rulebook.roles.keys() - {plain}:
            chosen = data[f"count_{role}"]
            deck += [role] * (suggested.count(role) if chosen is None else chosen)
        for role in own_ids:
            deck += [role] * (1 if data[f"{role}_copies"] is None else data[f"{role}_copies"])
        return sorted(deck + [plain] * (len(suggested) - len(deck)))

    def counts(self) -> Collapsible:
        return self.collapsible(name for name in self.fields if name.startswith("count_"))

    def drops(self) -> Collapsible:
        return self.collapsible(self.drop_names)

    def names(self) -> Collapsible:
        return self.collapsible(name for name in self.fields if name.startswith("name_"))

    def options(self) -> Collapsible:
        return self.collapsible(name for name in self.fields if name.startswith("option_"))

    def own_roles(self) -> list[Collapsible]:
        return [self.collapsible(f"{id}_{part}" for part in OWN_ROLE_FIELDS) for id in self.own_ids]

    def has_open_own_role(self) -> bool:
        return any(collapsible.is_open for collapsible in self.own_roles())


def drop_names(section: FormSection, seats: int) -> list[str]:
    """Names the fields for the cards that go first: enough for half of the seats, and for all that are filled in."""
    names = [f"drop_{number}" for number in range(1, rules_for(section.game.setup).max_seats)]
    sent = [number for number, name in enumerate(names, 1) if section.data.get(name)]
    return names[: max(FEWEST_DROPS, seats // 2, len(section.game.cards_to_drop), *sent)]


def check_roles(game: Game) -> None:
    """Refuses a setup that cannot be dealt, whole or without the cards that go first."""
    try:
        check_setup(game.setup)
    except SetupError as error:
        raise forms.ValidationError(Wording(game).refusal(error)) from error
    try:
        for missing in range(len(game.cards_to_drop)):
            short_deck.without(game, game.cards_to_drop[: missing + 1])
    except NotAllowed as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


def _role_name(label: str, initial: str) -> LineField:
    return LineField(label=label, max_length=40, required=False, validators=[refuse_brackets], initial=initial)
