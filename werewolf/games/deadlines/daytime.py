"""Keeps the stretches of day in which a game's thread was open and its clock ran. Only those count as idle time."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from game_core import Pace
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.rulebook import Schedule

Stretch = tuple[datetime, datetime]


def follow_clock(context: GameContext) -> None:
    """Ends the present stretch, and begins one that lasts until the deadline if it is day. The caller saves."""
    if context.house.idlers == "nothing":
        return
    game, now = context.game, timezone.now()
    stretches = [(start, min(end, now)) for start, end in _stretches(game) if start < now]
    if game.clock == Game.Clock.TICKING and game.deadline:
        step = context.view().step
        if step.pace is Pace.DAY and step.thread_open:
            stretches.append((max(now, game.opens_at or now), game.deadline))
    game.daytime = [[start.isoformat(), end.isoformat()] for start, end in stretches]


def is_daytime(context: GameContext, moment: datetime) -> bool:
    return any(start <= moment < end for start, end in _stretches(context.game))


def daytime_between(context: GameContext, since: datetime, until: datetime, outages: Iterable[Stretch]) -> timedelta:
    """Returns how much daytime lies between two moments, without days off and outages."""
    stretches = [(max(start, since), min(end, until)) for start, end in _stretches(context.game)]
    for gap_start, gap_end in (*outages, *_days_off(context.schedule, since, until)):
        stretches = [
            part
            for start, end in stretches
            for part in ((start, min(end, gap_start)), (max(start, gap_end), end))
            if part[0] < part[1]
        ]
    return sum((end - start for start, end in stretches if start < end), timedelta())


def _stretches(game: Game) -> list[Stretch]:
    return [(datetime.fromisoformat(start), datetime.fromisoformat(end)) for start, end in game.daytime or ()]


def _days_off(schedule: Schedule, since: datetime, until: datetime) -> Iterator[Stretch]:
    zone = ZoneInfo(schedule.zone)
    day = since.astimezone(zone).date()
    while (start := datetime.combine(day, time.min, zone).astimezone(UTC)) < until:
        is_off = day.weekday() in schedule.weekdays_off or day in schedule.dates_off
        day += timedelta(days=1)
        if is_off:
            yield start, datetime.combine(day, time.min, zone).astimezone(UTC)
