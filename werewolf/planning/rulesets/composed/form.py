"""The announce form's section for a composed setup."""

from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from forum.markup import clean_text
from forum.policy import NotAllowed
from game_core import SetupError
from game_core.dealing import with_defaults
from game_core.rulesets.composed import FACTIONS, MODIFIERS, parse_card
from werewolf.games.models import Game
from werewolf.planning.forms.roles import check_roles, drop_names
from werewolf.planning.forms.section import Collapsible, FormSection, LineField, refuse_brackets
from werewolf.planning.rulesets.composed import buttons, catalogue, sharing
from werewolf.planning.rulesets.composed.doubts import why_unread
from werewolf.planning.rulesets.composed.listing import LONGEST_LIST, LONGEST_NAME, Listing, manual_key_of, read_listing
from werewolf.planning.rulesets.composed.sharing import CARD_NAME, FLAVOUR, LIST, POSSIBLE, SIDE_NAME, field_name
from werewolf.rulebook import Wording
from werewolf.rulebook.rulesets.composed.names import FACTION_WORDS, MODIFIER_NAMES, PRESET_NAMES
from werewolf.rulebook.terms import Text

LONGEST_FLAVOUR = 1000


class CardRow(NamedTuple):
    card: str
    glyph: str
    name: str
    copies: int  # outside the draws
    message: str
    words: Collapsible


class UnreadRow(NamedTuple):
    text: str
    why: str
    side: forms.BoundField
    targets: forms.BoundField


class TextField(forms.CharField):
    def to_python(self, value: object) -> str:
        return clean_text(super().to_python(value) or "")


class BuilderSection(FormSection):
    """The list is the deck. The fields for names and flavour are made for the cards that stand in it."""

    template = "planning/rulesets/composed/builder.html"
    presets = PRESET_NAMES

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        self.button_error = ""
        self.button = data.get("preview", "").partition(":")[0] if data else ""
        if data is not None:
            data = data.copy()
            try:
                buttons.press(data)
            except SetupError as error:
                self.button_error = Wording(game).refusal(error)
            except NotAllowed as refusal:
                self.button_error = str(refusal)
        super().__init__(game, data)

    def prepare(self) -> None:
        self.initial = sharing.values_of(self.game)
        self.fields[LIST] = TextField(
            label=_("Your role list"),
            help_text=_("One role on each line, as in “2x Mafia Goon”. You can also paste a setup that was shared."),
            max_length=LONGEST_LIST,
            widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false", "autocapitalize": "off"}),
        )
        text = clean_text(self[LIST].value() or "")
        self.listing = read_listing(text) if len(text) <= LONGEST_LIST else Listing()
        self.cards = self.listing.cards
        self.sides = [side for side in FACTIONS if any(parse_card(card).faction == side for card in self.cards)]
        if isinstance(self.data, QueryDict):
            buttons.carry_words(self.data, self.cards)
            for label, line in self.listing.unread.items():
                self.data.setdefault(f"own_side.{label}", line.side)
        self._add_options()
        self._add_words()
        self._add_drops()
        self._add_pickers()

    def _add_options(self) -> None:
        for id, words in self.rulebook.options.items():
            self.fields[id] = (
                forms.ChoiceField(label=words.label, choices=list(words.choices.items()))
                if words.choices
                else forms.BooleanField(label=words.label, required=False)
            )
        self.fields[POSSIBLE] = forms.MultipleChoiceField(
            label=_("Roles that a closed setup may hold"),
            help_text=_("Everyone sees this list. Tick none to give nothing away."),
            choices=[(role.id, role.name) for role in sorted(catalogue.search(), key=lambda role: role.name)],
            required=False,
            widget=forms.CheckboxSelectMultiple(attrs={"class": "choices"}),
        )

    def _add_words(self) -> None:
        for card in self.cards:
            self.fields[field_name(CARD_NAME, card)] = _name(_("Name in your setting"))
            self.fields[field_name(FLAVOUR, card)] = _flavour(_("Flavour"))
            if key := manual_key_of(card):
                self.fields[FLAVOUR + key] = _flavour(_("What its player is told"))
        for side in self.sides:
            self.fields[SIDE_NAME + side] = _name(_("Name in your setting"))
            self.fields[f"{FLAVOUR}side:{side}"] = _flavour(_("Flavour"))

    def _add_drops(self) -> None:
        words = Wording(self._draft)
        cards = [(card, capfirst(words.role(card))) for card in dict.fromkeys(self._draft.deck)]
        self.drop_names = drop_names(self, self._draft.seat_count)
        for number, name in enumerate(self.drop_names, 1):
            self.fields[name] = forms.ChoiceField(
                label=_("Missing player {number}").format(number=number),
                choices=[("", "—"), *cards],
                required=False,
                error_messages={"invalid_choice": _("You leave out a card more often than the game has it.")},
            )

    def _add_pickers(self) -> None:
        """Adds what only a button reads: the catalogue's fields, and those for the lines that are not understood."""
        sides = [(id, capfirst(words.label)) for id, words in FACTION_WORDS.items()]
        modifiers = [
            (kind.replace("N", count), capfirst(MODIFIER_NAMES[kind].format(count=count)))
            for kind in MODIFIERS
            for count in ("012" if kind == "N-target" else "123" if "N" in kind else "1")
        ]
        self.fields["search"] = forms.CharField(label=_("Search the roles"), required=False, widget=forms.SearchInput)
        self.fields["add_side"] = forms.ChoiceField(
            label=_("Wins with"), choices=[("", _("Its usual side")), *sides], required=False
        )
        for name, label in zip(buttons.MODIFIER_FIELDS, (_("Modifier"), _("Second modifier")), strict=True):
            self.fields[name] = forms.ChoiceField(label=label, choices=[("", "—"), *modifiers], required=False)
        for number, text in enumerate(self.listing.unread):
            for name, label, choices in (
                ("own_side", _("Wins with"), [("", "—"), *sides]),
                ("own_targets", _("Targets at night"), [(count, count) for count in "102"]),
            ):
                widget = forms.Select(attrs={"id": f"{name}_{number}"})
                self.fields[f"{name}.{text}"] = forms.ChoiceField(
                    label=label, choices=choices, required=False, widget=widget
                )

    def clean(self) -> dict[str, Any]:
        if self.listing.unread:
            raise forms.ValidationError(_("Correct the marked lines, or make them roles of your own."))
        if not self.errors:
            check_roles(Game(ruleset=self.game.ruleset, **self.plan()))
        return self.cleaned_data

    def plan(self) -> dict[str, Any]:
        data = self.cleaned_data
        return self._cards_and_words(data) | {
            "options": {id: data[id] for id in self.rulebook.options},
            "possible_roles": data[POSSIBLE] if data["closed"] else [],
            "counted_roles": self.cards,  # A list is the leader's own, even one that equals the suggestion.
            "cards_to_drop": [data[name] for name in self.drop_names if data[name]],
        }

    def _cards_and_words(self, values: dict[str, Any]) -> dict[str, Any]:
        def given(kind: str, keys: list[str]) -> dict[str, str]:
            return {key: text for key in keys if (text := values.get(field_name(kind, key)))}

        setup = self.listing.setup()
        flavoured = [*self.cards, *filter(None, map(manual_key_of, self.cards)), *(f"side:{id}" for id in self.sides)]
        return {
            "seat_count": setup.seats,
            "deck": list(setup.deck),
            "slots": setup.to_json().get("slots", []),
            "role_names": given(CARD_NAME, self.cards) | self.listing.manual_names,
            "side_names": given(SIDE_NAME, self.sides),
            "flavour": given(FLAVOUR, flavoured),
        }

    @cached_property
    def _draft(self) -> Game:
        """The game as typed so far, valid or not, to show its role messages."""
        typed = {name: self[name].value() for name in self.fields if name.startswith(sharing.WORDS)}
        return Game(ruleset=self.game.ruleset, **self._cards_and_words(typed))

    def card_rows(self) -> list[CardRow]:
        words = Wording(self._draft)
        return [
            CardRow(
                card,
                words.glyph(card),
                words.role(card),
                self._draft.deck.count(card),
                words.role_description(card),
                self.collapsible(
                    [field_name(CARD_NAME, card), FLAVOUR + manual_key_of(card), field_name(FLAVOUR, card)]
                ),
            )
            for card in self.cards
        ]

    def side_rows(self) -> list[tuple[str, Collapsible]]:
        words = Wording(self._draft)
        return [(words.side(id), self.collapsible([SIDE_NAME + id, f"{FLAVOUR}side:{id}"])) for id in self.sides]

    def unread_rows(self) -> list[UnreadRow]:
        words = Wording(self.game, renamed=False)
        return [
            UnreadRow(label, why_unread(words, line.doubt), self[f"own_side.{label}"], self[f"own_targets.{label}"])
            for label, line in self.listing.unread.items()
        ]

    def words_of_absent_cards(self) -> list[tuple[str, str]]:
        """Lists what was typed for cards that have left the list, so that a slip in a line does not lose it."""
        absent = (name for name in self.data if name.startswith(sharing.WORDS) and name not in self.fields)
        return [(name, self.data[name]) for name in absent if self.data[name]]

    def found_roles(self) -> list[catalogue.CatalogueRole]:
        return catalogue.search(self["search"].value() or "")

    def pickers(self) -> Collapsible:
        return self.collapsible(["add_side", *buttons.MODIFIER_FIELDS])

    def options(self) -> Collapsible:
        return self.collapsible(id for id in self.rulebook.options if id != "closed")

    def forced_options(self) -> list[Text]:
        """Lists the options that are not ticked, but that the rules switch on for this setup."""
        if not self.is_valid():
            return []
        options = with_defaults(Game(ruleset=self.game.ruleset, **self.plan()).setup).options
        return [words.label for id, words in self.rulebook.options.items() if options[id] != self.cleaned_data[id]]

    def possible(self) -> Collapsible:
        return self.collapsible([POSSIBLE])

    def drops(self) -> Collapsible:
        return self.collapsible(self.drop_names)

    def shared_text(self) -> str:
        if not self.is_bound:
            return sharing.as_text(self.game)
        return sharing.as_text(Game(ruleset=self.game.ruleset, **self.plan())) if self.is_valid() else ""


def _name(label: str) -> LineField:
    return LineField(label=label, max_length=LONGEST_NAME, required=False, validators=[refuse_brackets])


def _flavour(label: str) -> TextField:
    return TextField(label=label, max_length=LONGEST_FLAVOUR, required=False, widget=forms.Textarea(attrs={"rows": 2}))
