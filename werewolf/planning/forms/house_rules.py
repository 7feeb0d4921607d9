"""The form section for a game's `HouseRules`: idlers, limits on posting, and the leader's own text."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from forum.markup import clean_text
from werewolf.planning.forms.section import Collapsible, FormSection

LONGEST_OWN_RULES = 10_000
MOST_HOURS = 14 * 24
MISSES = ("misses_for_warning", "misses_for_red_card")
# These keep their value when they are left empty.
KEPT = ("idlers", "prod_after_hours", "hours_after_prod", "cap_lifted_minutes", "night_ban")


class HouseRulesSection(FormSection):
    idlers = forms.ChoiceField(
        label=_("When a player does not post"),
        choices=[
            ("nothing", _("Nothing happens")),
            ("prod", _("A prod, and no more")),
            ("replace", _("A prod, then ask me to replace")),
            ("eliminate", _("A prod, then elimination")),
        ],
        required=False,
    )
    prod_after_hours = forms.IntegerField(
        label=_("Hours without a post before the prod"), min_value=1, max_value=MOST_HOURS, required=False
    )
    hours_after_prod = forms.IntegerField(
        label=_("Hours in which to post after the prod"), min_value=1, max_value=MOST_HOURS, required=False
    )
    misses = forms.ChoiceField(
        label=_("When a player misses rounds"),
        choices=[("cards", _("A warning, then a red card")), ("nothing", _("Nothing happens"))],
        required=False,
    )
    post_cap = forms.IntegerField(
        label=_("Most posts for a player in one phase"),
        help_text=_("Leave it empty for no cap. The cap never stops a vote."),
        min_value=1,
        max_value=1000,
        required=False,
        widget=forms.NumberInput({"placeholder": "∞"}),
    )
    cap_lifted_minutes = forms.IntegerField(
        label=_("Minutes before the deadline at which the cap is lifted"),
        min_value=1,
        max_value=24 * 60,
        required=False,
    )
    night_ban = forms.TypedChoiceField(
        label=_("At night, elsewhere on the site"),
        help_text=_("An anonymous game has no night ban, since it would unmask the players."),
        choices=[(False, _("The living may post")), (True, _("The living may not post in public"))],
        coerce=lambda value: str(value) == "True",
        required=False,
    )
    typed_votes = forms.BooleanField(
        label=_("Typed votes count too"),
        help_text=_("“Vote: Anna” in bold or on a line of its own counts as a blue vote."),
        required=False,
    )
    own_rules = forms.CharField(
        label=_("Your rules"),
        help_text=_("They stand at the top of the rules page, as plain text. It is up to you to enforce them."),
        max_length=LONGEST_OWN_RULES,
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def prepare(self) -> None:
        usual = self.rulebook.usual_house_rules
        self.stored = usual.to_json() | self.game.house_rules
        self.initial = self.stored | {"misses": "cards" if self.stored["misses_for_red_card"] else "nothing"}
        if not usual.votes_in_colour:
            del self.fields["typed_votes"]
        if not usual.misses_for_red_card:
            del self.fields["misses"]

    def clean_own_rules(self) -> str:
        return clean_text(self.cleaned_data["own_rules"]).strip()

    def plan(self) -> dict[str, Any]:
        chosen = {
            name: value for name, value in self.cleaned_data.items() if name not in KEPT or value not in (None, "")
        }
        if (misses := chosen.pop("misses", "")) and misses != self.initial["misses"]:
            usual = self.rulebook.usual_house_rules
            chosen |= {name: getattr(usual, name) if misses == "cards" else None for name in MISSES}
        return {"house_rules": self.stored | chosen}

    def idling(self) -> Collapsible:
        return self.collapsible(["idlers", "prod_after_hours", "hours_after_prod", "misses"])

    def posting(self) -> Collapsible:
        return self.collapsible(["post_cap", "cap_lifted_minutes", "night_ban", "typed_votes"])

    def own(self) -> Collapsible:
        return self.collapsible(["own_rules"])
