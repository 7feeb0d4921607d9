"""A game's calendar: wall-clock times in one zone, turned into the instants at which phases end.

A time that the clocks skip in spring means one hour later (02:30 is 03:30). A time that occurs twice in autumn
means the first of the two. Lengths (the gap, the shot, an evening's phases) are real elapsed time.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Any, Literal, NamedTuple, Self
from zoneinfo import ZoneInfo

from django.utils.dates import WEEKDAYS
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game_core.phases import Step

Kind = Literal["daily", "hours", "long", "evening"]

HOUR, DAY = 60, 24 * 60  # in minutes
LATE = "late"  # The step in which a composed night goes on after its deadline.
LONGEST_PHASE = 14 * DAY
# A long phase gives up this much to end at the fixed hour: enough for a gap or a late step, and a change of the clocks.
LEEWAY = timedelta(hours=6)
SHORTEST_DAILY_PHASE = timedelta(hours=8)
# The closer runs a little after the hour; a first phase that it opens then still counts as whole.
START_GRACE = timedelta(minutes=5)


class Slot(NamedTuple):
    pace: str
    starts: datetime
    deadline: datetime


@dataclass(frozen=True)
class Schedule:
    """The times at which a game's phases end.

    `daily` ends every phase at `deadline_at`; `hours` has a day from `day_starts` to `day_ends` and a night between two
    days; `evening` has phases of `day_minutes` and `night_minutes`, and no days off. `long` has those lengths too, with
    days off, and if `has_fixed_hour` its days end at `deadline_at`.
    """

    zone: str = "Europe/Amsterdam"
    kind: Kind = "daily"
    deadline_at: time = time(20, 30)
    day_starts: time = time(10)
    day_ends: time = time(21)
    day_minutes: int = 15
    night_minutes: int = 5
    weekdays_off: frozenset[int] = frozenset()  # Monday is 0
    dates_off: frozenset[date] = frozenset()
    gap_minutes: int = 60
    shot_minutes: int = 12 * 60
    late_minutes: int | None = None  # None is as long as the gap
    has_fixed_hour: bool = True

    def __post_init__(self) -> None:
        if self.weekdays_off >= set(range(7)):
            raise ValueError(_("Leave at least one day of the week to play on."))
        if self.day_starts >= self.day_ends:
            raise ValueError(_("The day must end later than it begins."))
        if min(self.day_minutes, self.night_minutes, self.gap_minutes, self.shot_minutes, self.late_step) < 1:
            raise ValueError(_("Every phase needs at least a minute."))
        if max(self.day_minutes, self.night_minutes) > LONGEST_PHASE:
            raise ValueError(_("A phase can last 14 days at most."))
        if self.kind == "long" and self.has_fixed_hour and (self.day_minutes + self.night_minutes) % DAY:
            raise ValueError(
                _(
                    "To end at a fixed hour, a day and a night must add up to whole days, such as 48 and 24 hours, or "
                    "36 and 12. Change a length, or leave the hour empty."
                )
            )

    @property
    def late_step(self) -> int:
        """The minutes of a night's late step."""
        return self.gap_minutes if self.late_minutes is None else self.late_minutes

    @classmethod
    def evening(cls, zone: str = "Europe/Amsterdam", day_minutes: int = 15, night_minutes: int = 5) -> Self:
        """Short phases, with a gap and a shot to match."""
        return cls(
            zone=zone,
            kind="evening",
            day_minutes=day_minutes,
            night_minutes=night_minutes,
            gap_minutes=min(60, max(1, night_minutes // 2)),
            shot_minutes=night_minutes,
        )

    def deadline(self, start: datetime, pace: str) -> datetime:
        """When a step ends that begins at `start`, in UTC. `pace` is "day", "night", "gap", "late" or "shot"."""
        start = start.astimezone(UTC)
        minutes = {
            "day": self.day_minutes,
            "night": self.night_minutes,
            "gap": self.gap_minutes,
            "shot": self.shot_minutes,
            LATE: self.late_step,
        }[pace]
        if self.kind == "evening" or pace in ("gap", LATE):
            return start + timedelta(minutes=minutes)
        if pace == "shot" or (self.kind == "long" and not self.has_fixed_hour):
            end = start + timedelta(minutes=minutes)
            local = end.astimezone(ZoneInfo(self.zone))
            return end if self._plays_on(local.date()) else self._next(local.time(), end)
        if self.kind == "long":
            length = timedelta(minutes=minutes)
            hour = self.deadline_at if pace == "day" else self._night_ends
            return self._next(hour, start + length - min(length / 2, LEEWAY))
        if self.kind == "daily":
            return self._next(self.deadline_at, start + SHORTEST_DAILY_PHASE)
        # A phase that begins late keeps its usual end while half of it is left, and else runs to the next one.
        day = datetime.combine(date.min, self.day_ends) - datetime.combine(date.min, self.day_starts)
        if pace == "day":
            return self._next(self.day_ends, start + day / 2)
        return self._next(self.day_starts, start + (timedelta(days=1) - day) / 2)

    def first_start(self, now: datetime, pace: str) -> datetime:
        """The first moment from `now` on at which a phase of this pace can begin and have its full length."""
        now = now.astimezone(UTC)
        if self.kind != "hours":
            return now
        return max(now, self._next(self.day_starts if pace == "day" else self.day_ends, now - START_GRACE))

    def next_morning(self, after: datetime) -> datetime:
        """The first `day_starts` later than `after`, be it a day off or not."""
        return next(instant for _day, instant in self._every(self.day_starts, after) if instant > after)

    def upcoming(self, start: datetime, paces: Iterable[str]) -> list[Slot]:
        """Steps of these paces, one after the other, the first beginning at `start`."""
        slots = []
        for pace in paces:
            slots.append(Slot(pace, start, self.deadline(start, pace)))
            start = slots[-1].deadline
        return slots

    def describe(self) -> str:
        """Describes the schedule in one line, in the active language."""
        zone = self.zone.replace("_", " ")
        if self.kind in ("long", "evening"):
            line = _("A day lasts {day}, a night {night}.").format(
                day=duration(self.day_minutes), night=duration(self.night_minutes)
            )
            if self.kind == "long" and self.has_fixed_hour:
                ends = (
                    _("Both end at {time} ({zone}).")
                    if self._night_ends == self.deadline_at
                    else _("Days end at {time}, nights at {dawn} ({zone}).")
                )
                line += " " + ends.format(time=f"{self.deadline_at:%H:%M}", dawn=f"{self._night_ends:%H:%M}", zone=zone)
        elif self.kind == "daily":
            line = _("A deadline every day at {time} ({zone}).").format(time=f"{self.deadline_at:%H:%M}", zone=zone)
        else:
            line = _("Day from {start} to {end}, night in between ({zone}).").format(
                start=f"{self.day_starts:%H:%M}", end=f"{self.day_ends:%H:%M}", zone=zone
            )
        off = [str(WEEKDAYS[day]) for day in sorted(self.weekdays_off)]
        off += [date_format(day, _("j E Y")) for day in sorted(self.dates_off)]
        return line + " " + _("Days off: {days}.").format(days=", ".join(off)) if off else line

    def to_json(self) -> dict[str, Any]:
        return {
            **vars(self),
            **{name: f"{getattr(self, name):%H:%M}" for name in _TIMES},
            "weekdays_off": sorted(self.weekdays_off),
            "dates_off": [day.isoformat() for day in sorted(self.dates_off)],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        fields: dict[str, Any] = {
            **stored,
            **{name: time.fromisoformat(stored[name]) for name in _TIMES if name in stored},
            "weekdays_off": frozenset(stored.get("weekdays_off", ())),
            "dates_off": frozenset(map(date.fromisoformat, stored.get("dates_off", ()))),
        }
        return cls(**fields)

    @property
    def _night_ends(self) -> time:
        return (datetime.combine(date.min, self.deadline_at) + timedelta(minutes=self.night_minutes)).time()

    def _plays_on(self, day: date) -> bool:
        return day.weekday() not in self.weekdays_off and day not in self.dates_off

    def _every(self, clock: time, since: datetime) -> Iterator[tuple[date, datetime]]:
        zone = ZoneInfo(self.zone)
        first = since.astimezone(zone).date()
        for offset in count():
            day = first + timedelta(days=offset)
            yield day, datetime.combine(day, clock.replace(fold=0), zone).astimezone(UTC)

    def _next(self, clock: time, earliest: datetime) -> datetime:
        """The first time that the clock shows `clock` on a playing day, no sooner than `earliest`."""
        return next(at for day, at in self._every(clock, earliest) if at >= earliest and self._plays_on(day))


def pace_of(step: Step) -> str:
    """Which of a calendar's lengths a step has. To the rules a late step is a gap, but players have to act in it."""
    return LATE if step.id == LATE else step.pace


def duration(minutes: int) -> str:
    """Writes a length as people say it: 90 minutes, 48 hours, 7 days."""
    if minutes > 3 * DAY and not minutes % DAY:
        return ngettext("%(count)d day", "%(count)d days", minutes // DAY) % {"count": minutes // DAY}
    hours, rest = (0, minutes) if minutes % HOUR and minutes < 2 * HOUR else divmod(minutes, HOUR)
    parts = [ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}] if hours else []
    if rest or not hours:
        parts.append(ngettext("%(count)d minute", "%(count)d minutes", rest) % {"count": rest})
    return " ".join(parts)


_TIMES = ("deadline_at", "day_starts", "day_ends")

DAILY = Schedule()
WORKING_DAYS = Schedule(zone="Europe/Berlin", kind="hours", weekdays_off=frozenset({2, 5, 6}))
LONG = Schedule(
    kind="long", deadline_at=time(20), day_minutes=48 * HOUR, night_minutes=24 * HOUR, late_minutes=4 * HOUR
)
EVENING = Schedule.evening()
PRESETS = {"daily": DAILY, "hours": WORKING_DAYS, "long": LONG, "evening": EVENING}
