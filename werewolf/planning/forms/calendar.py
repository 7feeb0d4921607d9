"""The calendar. Each of its kinds starts out as that kind's preset."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from werewolf.accounts.time_zones import zone_choices
from werewolf.planning.forms.section import Collapsible, FormSection, LineField
from werewolf.rulebook.schedules import DAY, HOUR, LATE, LONG, PRESETS, Schedule
from werewolf.rulebook.terms import Text

# The fields of a `Schedule` that each kind asks for.
ASKED = {
    "daily": ("deadline_at", "weekdays_off"),
    "hours": ("day_starts", "day_ends", "weekdays_off"),
    "long": ("day_minutes", "night_minutes", "deadline_at", "weekdays_off"),
    "evening": ("day_minutes", "night_minutes"),
}
LENGTHS = {"gap": "gap_minutes", LATE: "late_minutes", "shot": "shot_minutes"}
FURTHEST = timedelta(days=366)
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)")
# Not with slashes, where nobody knows whether the day or the month comes first.
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)[-.](?P<month>\d\d?)[-.](?P<year>\d{4})")


def _time(label: Text, *, if_empty: Text = "") -> forms.TimeField:
    widget = forms.TimeInput(attrs={"type": "time"}, format="%H:%M")
    return forms.TimeField(
        label=label, widget=widget, input_formats=["%H:%M", "%H.%M"], required=not if_empty, help_text=if_empty
    )


def _weekdays() -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        label=_("Days off"),
        choices=list(WEEKDAYS_ABBR.items()),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "choices"}),
    )


def _minutes(label: Text, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=24 * 60, required=required)


class LengthWidget(forms.MultiWidget):
    def decompress(self, value: int | None) -> list[int | None]:
        if value is None:
            return [None, HOUR]
        unit = DAY if value > 3 * DAY and not value % DAY else HOUR
        return [value // unit, unit]


class LengthField(forms.MultiValueField):
    """A number of hours or of days, as minutes."""

    def __init__(self, label: Text) -> None:
        units = [(HOUR, pgettext_lazy("unit", "hours")), (DAY, pgettext_lazy("unit", "days"))]
        widgets: dict[str, forms.Widget | type[forms.Widget]] = {
            "count": forms.NumberInput({"min": 1, "aria-label": label}),
            "unit": forms.Select({"aria-label": _("Hours or days")}, units),
        }
        fields = [forms.IntegerField(min_value=1), forms.TypedChoiceField(choices=units, coerce=int)]
        super().__init__(fields, label=label, widget=LengthWidget(widgets, {"class": "length"}))

    def compress(self, data_list: list[int]) -> int:
        count, unit = data_list
        return count * unit


class CalendarSection(FormSection):
    kind = forms.ChoiceField(
        label=_("Pace"),
        choices=[
            ("daily", _("One deadline a day")),
            ("hours", _("Day and night hours")),
            ("long", _("Long phases, such as 48/24")),
            ("evening", _("All in one evening")),
        ],
        widget=forms.RadioSelect(attrs={"class": "choices"}),
    )
    zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)
    daily_deadline_at = _time(_("Deadline"))
    daily_weekdays_off = _weekdays()
    hours_day_starts = _time(_("The day begins at"))
    hours_day_ends = _time(_("The day ends at"))
    hours_weekdays_off = _weekdays()
    long_day_minutes = LengthField(_("A day lasts"))
    long_night_minutes = LengthField(_("A night lasts"))
    long_deadline_at = _time(
        _("The day ends at"), if_empty=_("Leave it empty, and each phase lasts exactly its length.")
    )
    long_weekdays_off = _weekdays()
    evening_day_minutes = _minutes(_("Minutes for a day"))
    evening_night_minutes = _minutes(_("Minutes for a night"))
    dates_off = LineField(
        label=_("Single dates off"),
        help_text=_("Such as 2027-12-25, 31.12.2027. Not for a game in one evening."),
        required=False,
        max_length=1000,
    )
    gap_minutes = _minutes(_("Minutes from a deadline to its result"), required=False)
    late_minutes = _minutes(_("Minutes for the witch, after the night's deadline"), required=False)
    shot_minutes = _minutes(_("Minutes for the hunter's shot"), required=False)
    deal_at = forms.DateTimeField(
        label=_("Deal the roles at"),
        help_text=_("In your own time zone. Leave it empty to deal by hand."),
        required=False,
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )

    def prepare(self) -> None:
        schedule = Schedule.from_json(self.game.calendar)
        self.initial = {
            "kind": schedule.kind,
            "zone": schedule.zone,
            "dates_off": ", ".join(schedule.to_json()["dates_off"]),
            "deal_at": self.game.deal_at,
        }
        for kind, names in ASKED.items():
            source = schedule if kind == schedule.kind else PRESETS[kind]
            for name in names:
                value = getattr(source, name)
                self.initial[f"{kind}_{name}"] = sorted(value) if name == "weekdays_off" else value
        if not schedule.has_fixed_hour:
            self.initial["long_deadline_at"] = None
        for step, name in LENGTHS.items():
            if step not in self.rulebook.steps:
                del self.fields[name]
                continue
            self.fields[name].help_text = gettext("Leave it empty for what suits the pace.")
            if getattr(schedule, name) != getattr(_with_usual_lengths(schedule), name):
                self.initial[name] = getattr(schedule, name)

    def clean_dates_off(self) -> frozenset[date]:
        return frozenset(_read_date(typed) for typed in re.findall(r"[^\s,;]+", self.cleaned_data["dates_off"]))

    def clean_deal_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["deal_at"]
        if moment and moment != self.game.deal_at and not timezone.now() < moment < timezone.now() + FURTHEST:
            raise forms.ValidationError(gettext("Pick a time between now and a year from now."))
        return moment

    def clean(self) -> dict[str, Any]:
        # The fields of the other kinds are out of sight, so nothing in them may stand in the way.
        for kind in ASKED.keys() - {self.cleaned_data.get("kind")}:
            for name in ASKED[kind]:
                self.errors.pop(f"{kind}_{name}", None)
        if not self.errors:
            try:
                self.plan()
            except ValueError as error:
                raise forms.ValidationError(str(error)) from error
        return self.cleaned_data

    def plan(self) -> dict[str, Any]:
        data, kind = self.cleaned_data, self.cleaned_data["kind"]
        asked = {name: data[f"{kind}_{name}"] for name in ASKED[kind]}
        if "weekdays_off" in asked:
            asked |= {"weekdays_off": frozenset(asked["weekdays_off"]), "dates_off": data["dates_off"]}
        if kind == "long" and asked["deadline_at"] is None:
            asked |= {"deadline_at": LONG.deadline_at, "has_fixed_hour": False}
        usual = _with_usual_lengths(Schedule(zone=data["zone"], kind=kind, **asked))
        schedule = replace(usual, **{name: data[name] for name in LENGTHS.values() if data.get(name)})
        return {"calendar": schedule.to_json(), "deal_at": data["deal_at"]}

    def kinds(self) -> dict[str, Collapsible]:
        return {kind: self.collapsible(f"{kind}_{name}" for name in names) for kind, names in ASKED.items()}

    def details(self) -> Collapsible:
        return self.collapsible(["deal_at", "dates_off", *LENGTHS.values()])


def _with_usual_lengths(schedule: Schedule) -> Schedule:
    if schedule.kind == "evening":
        return Schedule.evening(schedule.zone, schedule.day_minutes, schedule.night_minutes)
    late = min(LONG.late_step, schedule.night_minutes // 4) if schedule.kind == "long" else None
    return replace(schedule, gap_minutes=Schedule.gap_minutes, shot_minutes=Schedule.shot_minutes, late_minutes=late)


def _read_date(typed: str) -> date:
    found = _YEAR_FIRST.fullmatch(typed.rstrip(".")) or _DAY_FIRST.fullmatch(typed.rstrip("."))
    if found:
        with suppress(ValueError):
            return date(int(found["year"]), int(found["month"]), int(found["day"]))
    message = gettext("“{text}” is not a date. Write it like 2027-12-25 or 25.12.2027.")
    raise forms.ValidationError(message.format(text=typed[:30]))
