"""The players' moves and the clock's. Each returns the new records or raises a `Refusal`."""

from collections.abc import Sequence
from typing import NamedTuple

from game_core.events import ResultPublished
from game_core.log import GameLog
from game_core.move_writer import MoveWriter
from game_core.records import Record


def answer(
    game: GameLog, seat: int, ask: str, targets: Sequence[int], *, step: int, final: bool = False
) -> list[Record]:
    """Answer in the step with this serial. `final` is a red vote. A repeated blue vote gives no records."""
    writer = MoveWriter(game)
    writer.require_running(step)
    writer.answer(seat, ask, targets, final=final)
    return writer.written


def post(game: GameLog, seat: int) -> list[Record]:
    """Record a living player's post in the game thread; only his first of a day that demands one is logged."""
    writer = MoveWriter(game)
    writer.post(seat)
    return writer.written


def leave_order(game: GameLog, seat: int, order: str, targets: Sequence[int]) -> list[Record]:
    """Set one of `View.orders`, or clear it with no targets."""
    writer = MoveWriter(game)
    writer.leave_order(seat, order, targets)
    return writer.written


def close_step(game: GameLog) -> list[Record]:
    """Close the current step as its deadline does; the next one opens, or the game ends."""
    writer = MoveWriter(game)
    writer.close_step()
    return writer.written


def preview(game: GameLog) -> list[Record]:
    """Return what would be written, up to the next result, if nobody answered any more. It is not to be stored."""
    writer = MoveWriter(game)
    phase = game.state.phase.number
    writer.close_step()
    while not writer.state.ended and not writer.state.events(ResultPublished, phase=phase):
        writer.close_step()
    return writer.written


def is_answered(game: GameLog) -> bool:
    """Whether the current step ends when answered and has its answer, so that it is to be closed at once."""
    state = game.state
    return not state.ended and state.step.ends_when_answered and state.asked.keys() <= state.answers.keys()


class Turnout(NamedTuple):
    owed: int
    missing: int


def turnout(game: GameLog) -> Turnout:
    """Count the current step's owed day ballots, and the missing ones. Night choices are never counted."""
    state = game.state
    ballots = [state.as_it_stands(ask) for ask in state.asked.values() if ask.id == state.phase.ballot]
    owed = [ask for ask in ballots if ask.owed and ask.seats]
    return Turnout(len(owed), sum(ask.answer is None for ask in owed))
