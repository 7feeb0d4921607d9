"""The form section for a game's series, aliases, what may be edited and seen, and when it is put on hold."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from forum.markup import fold
from werewolf.accounts import names
from werewolf.games.models import Series
from werewolf.planning.forms.section import Collapsible, FormSection, LineField
from werewolf.rulebook import aliases

MOST_ALIASES = 200
HOLDS = ("hold_if_late_minutes", "hold_if_missing_percent", "hold_if_missing_at_least", "hold_hours")
AS_TYPED = ("is_anonymous", "allows_editing", "allows_reactions", "dead_see_roles", *HOLDS)


class OptionsSection(FormSection):
    series = forms.ModelChoiceField(
        Series.objects.order_by("name"),
        label=_("Series"),
        help_text=_("Games of a series hand on their red cards and, in Mafia, their first victim."),
        empty_label=_("No series"),
        required=False,
    )
    new_series = LineField(label=_("Or start a series called"), max_length=80, required=False)
    is_anonymous = forms.BooleanField(label=_("Everyone plays under an alias"), required=False)
    alias_theme = forms.ChoiceField(label=_("Aliases"), choices=list(aliases.ALIAS_THEMES.items()), required=False)
    own_aliases = forms.CharField(
        label=_("Or aliases of your own"),
        help_text=_("One on each line, and at least one for every seat. They are handed out at random."),
        required=False,
        max_length=10_000,
        widget=forms.Textarea(attrs={"rows": 4}),
    )
    allows_editing = forms.BooleanField(label=_("Players may edit their posts"), required=False)
    allows_reactions = forms.BooleanField(
        label=_("Players may react to posts with an emoji"),
        help_text=_("Only the living, and only by day. Everyone sees who reacted."),
        required=False,
    )
    dead_see_roles = forms.BooleanField(label=_("The dead may see everyone's role"), required=False)
    hold_if_late_minutes = forms.IntegerField(
        label=_("When the site is this many minutes late"), min_value=1, max_value=24 * 60
    )
    hold_if_missing_percent = forms.TypedChoiceField(
        label=_("When more of the day's votes are missing than"),
        choices=[(25.0, _("a quarter")), (100 / 3, _("a third")), (50.0, _("half")), (100.0, _("(never for this)"))],
        coerce=float,
    )
    hold_if_missing_at_least = forms.IntegerField(label=_("…and at least this many"), min_value=1, max_value=40)
    hold_hours = forms.IntegerField(label=_("Hours that it then waits for you"), min_value=1, max_value=7 * 24)

    def prepare(self) -> None:
        game = self.game
        theme = next((key for key in aliases.ALIAS_THEMES if aliases.aliases(key, game.language) == game.aliases), None)
        self.initial = {name: getattr(game, name) for name in AS_TYPED} | {
            "series": game.series_id,
            "alias_theme": theme or next(iter(aliases.ALIAS_THEMES)),
            "own_aliases": "" if theme else "\n".join(game.aliases),
        }

    def clean_own_aliases(self) -> list[str]:
        typed = [line for line in re.split(r"[\r\n,;]", self.cleaned_data["own_aliases"]) if line.strip()]
        if len(typed) > MOST_ALIASES:
            raise forms.ValidationError(gettext("Give at most {limit} aliases.").format(limit=MOST_ALIASES))
        aliases: list[str] = []
        for line in typed:
            try:
                alias = names.clean_name(line)
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{line.strip()[:40]}: {error.messages[0]}") from error
            if twin := next((other for other in aliases if names.look_alike(alias, other)), None):
                message = gettext("“{one}” and “{other}” look too much alike.")
                raise forms.ValidationError(message.format(one=twin, other=alias))
            aliases.append(alias)
        return aliases

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("series") and self.cleaned_data.get("new_series"):
            self.add_error("new_series", gettext("Pick a series or start one, not both."))
        return self.cleaned_data

    def plan(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[name] for name in AS_TYPED} | {"series": data["series"] or _series(data["new_series"])}

    def aliases(self, language: str) -> list[str]:
        data = self.cleaned_data
        if not data["is_anonymous"]:
            return []
        return data["own_aliases"] or aliases.aliases(data["alias_theme"] or self.initial["alias_theme"], language)

    def anonymity(self) -> Collapsible:
        return self.collapsible(["is_anonymous", "alias_theme", "own_aliases"])

    def editing_and_series(self) -> Collapsible:
        return self.collapsible(["allows_editing", "allows_reactions", "dead_see_roles", "series", "new_series"])

    def holds(self) -> Collapsible:
        return self.collapsible(HOLDS)


def _series(name: str) -> Series | None:
    """Returns the series that goes by this name already, or an unsaved one."""
    if not name:
        return None
    return next((series for series in Series.objects.all() if fold(series.name) == fold(name)), Series(name=name))
