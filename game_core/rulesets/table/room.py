"""Logs and reads who sits where, and whose phone is ready."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from game_core.records import AudienceGroup, Event, Record
from game_core.refusals import Refusal, Why
from game_core.rulesets.table.events import NightFell, PhonesReady, Reseated
from game_core.state import State


def seat_order(state: State) -> tuple[int, ...]:
    latest = state.latest(Reseated)
    return latest.order if latest else tuple(range(state.setup.seats))


def is_between_nights(state: State) -> bool:
    return not state.ended and (state.phase.is_day or state.step.id == "dusk")


def since_nightfall(state: State) -> list[Event]:
    """Return what has happened since the latest night began, newest first."""
    events = (entry.event for entry in reversed(state.entries))
    return list(takewhile(lambda event: not isinstance(event, NightFell), events))


def reseat(state: State, order: Sequence[int]) -> list[Record]:
    if not is_between_nights(state):
        raise Refusal(Why.LATE)
    if sorted(order) != list(range(state.setup.seats)):
        raise Refusal(Why.NO_SUCH_SEAT)
    return [Record(Reseated(tuple(order)), AudienceGroup.EVERYONE)]


def report_phones(ready: Iterable[int]) -> list[Record]:
    """Return the record of which phones are ready, to be logged just before a night's step is closed."""
    return [Record(PhonesReady(tuple(sorted(ready))), ())]


def ready_phones(state: State) -> tuple[int, ...]:
    latest = state.latest(PhonesReady)
    return tuple(seat for seat in state.alive if seat in latest.seats) if latest else state.alive
