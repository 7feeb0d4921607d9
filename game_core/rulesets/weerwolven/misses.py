"""Counts misses: one for each round in which a player leaves anything that he owes unanswered."""

from game_core.events import Died, Missed, MissStruck, Replaced, StepOpened
from game_core.log_writer import LogWriter
from game_core.state import State


def count_misses(writer: LogWriter) -> None:
    """Log this round's misses. Called with the result, so that an answer entered in the gap is no miss."""
    state = writer.state
    unanswered: dict[int, list[str]] = {}
    for key, ask in state.overdue.items():
        if ask.owed and key not in state.answers and key not in state.excused:
            for seat in ask.seats:
                unanswered.setdefault(seat, []).append(ask.id)
    spared = _spared(state) if unanswered else set()
    for seat, asks in sorted(unanswered.items()):
        if seat not in spared:
            writer.tell([seat], Missed(seat, state.phase.number, tuple(asks)))


def _spared(state: State) -> set[int]:
    """Whoever died before the deadline or took his seat after it, or had this round's miss struck already."""
    spared = {struck.seat for struck in state.events(MissStruck) if struck.phase == state.phase.number}
    dead_by_deadline = set(state.dead)
    for entry in reversed(state.entries):
        if isinstance(entry.event, StepOpened):
            break
        if isinstance(entry.event, Replaced):
            spared.add(entry.event.seat)
        elif isinstance(entry.event, Died):
            dead_by_deadline.discard(entry.event.seat)
    return spared | dead_by_deadline
