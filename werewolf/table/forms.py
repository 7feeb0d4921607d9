from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game_core import Setup
from game_core.rulesets.table.settings import CHANCE, OPTIONS, number, radius
from game_core.setup import OptionValue
from werewolf.table.models import NAME_LENGTH, Table


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        widget=forms.TextInput({"maxlength": NAME_LENGTH, "autocomplete": "given-name", "enterkeyhint": "go"}),
    )


class TableCodeForm(forms.Form):
    code = forms.CharField(
        label=_("The table's code"),
        max_length=40,
        widget=forms.TextInput(
            {"class": "code-input", "autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )


SECTIONS = {
    _("Seconds for…"): {
        "talk_seconds": _("the day's talk"),
        "vote_seconds": _("the vote"),
        "pack_seconds": _("the pack, the seer and the protector"),
        "witch_seconds": _("the witch"),
    },
    _("Chance in percent of…"): {
        "trace_chance": _("a howl"),
        "second_trace_chance": _("a second howl"),
        "mask_chance": _("a noise that covers a howl"),
        "owl_chance": _("the seer's owl"),
        "clink_chance": _("the protector's clink"),
        "bubble_chance": _("the witch's bubbles"),
    },
    _("Reach in seats of…"): {
        "trace_radius": _("a howl"),
        "owl_radius": _("the seer's owl"),
        "clink_radius": _("the protector's clink"),
        "bubble_radius": _("the witch's bubbles"),
        "listener_bonus": _("the listener, beyond a howl's"),
    },
    _("Seconds from a choice to its trace"): {"shortest_delay": _("at least"), "longest_delay": _("at most")},
    _("Harmless noises in a night"): {"fewest_noises": _("at least"), "most_noises": _("at most")},
}
LIMITS = {option.id: option.limits for option in OPTIONS if option.limits}


class HouseRulesForm(forms.Form):
    """Edits a table's settings. An empty number follows the suggestion, which changes with the size of the table."""

    sounds = forms.BooleanField(label=_("Play with sounds"), required=False)
    lopsided = forms.BooleanField(
        label=_("Lopsided: a howl carries one seat further to the wolf's left"), required=False
    )
    all_confirm_order = forms.BooleanField(label=_("Everyone confirms the circle before the start"), required=False)

    def __init__(self, data: Any, table: Table, suggested: Setup) -> None:
        super().__init__(
            data, initial={"sounds": True, "all_confirm_order": table.all_confirm_order} | table.house_rules
        )
        self.suggested = suggested
        for labels in SECTIONS.values():
            for option, label in labels.items():
                scale, (least, most) = _scale(option), LIMITS[option]
                usual = radius(suggested) if option == "trace_radius" else number(suggested, option)
                self.fields[option] = forms.IntegerField(
                    label=label,
                    required=False,
                    min_value=1 if option == "trace_radius" else round(least * scale),
                    max_value=round(most * scale),
                    widget=forms.NumberInput({"placeholder": round(usual * scale), "inputmode": "numeric"}),
                )
                if option in self.initial:
                    self.initial[option] = round(self.initial[option] * scale)

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [(title, [self[option] for option in labels]) for title, labels in SECTIONS.items()]

    def clean(self) -> None:
        rules = {**self.suggested.options, **self.house_rules()}
        for least, most in (("shortest_delay", "longest_delay"), ("fewest_noises", "most_noises")):
            if float(rules[least] or 0) > float(rules[most] or 0):
                self.add_error(most, _("This is less than the number before it."))

    def house_rules(self) -> dict[str, OptionValue]:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        given.pop("all_confirm_order", None)
        return {name: value if _scale(name) == 1 else value / _scale(name) for name, value in given.items()}


def _scale(option: str) -> int:
    return 100 if LIMITS.get(option) == CHANCE else 1
