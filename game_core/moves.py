"""The players' moves and the clock's. Each returns the new records or raises a `Refusal`."""

from collections.abc import Sequence
from typing import NamedTuple

from game_core.events import ResultPublished
from game_core.log import GameLog
from game_core.records import Record
from game_core.referee import Referee


def answer(
    game: GameLog, seat: int, ask: str, targets: Sequence[int], *, step: int, final: bool = False
) -> list[Record]:
    """Answer in the step with this serial. `final` is a red vote. A repeated blue vote gives no records."""
    referee = Referee(game)
    referee.require_running(step)
    referee.answer(seat, ask, targets, final=final)
    return referee.written


def post(game: GameLog, seat: int) -> list[Record]:
    """A living player's post in the game thread; only his first of a day that demands one is logged."""
    referee = Referee(game)
    referee.post(seat)
    return referee.written


def leave_order(game: GameLog, seat: int, order: str, targets: Sequence[int]) -> list[Record]:
    """Set one of `View.orders`, or clear it with no targets."""
    referee = Referee(game)
    referee.leave_order(seat, order, targets)
    return referee.written


def close_step(game: GameLog) -> list[Record]:
    """Close the current step as its deadline does; the next one opens, or the game ends."""
    referee = Referee(game)
    referee.close_step()
    return referee.written


def preview(game: GameLog) -> list[Record]:
    """What would be written, up to the next result, if nobody answered any more. Nothing is to be stored."""
    referee = Referee(game)
    phase = game.state.phase.number
    referee.close_step()
    while not referee.state.ended and not referee.state.events(ResultPublished, phase=phase):
        referee.close_step()
    return referee.written


def is_answered(game: GameLog) -> bool:
    """Whether the current step ends when answered and has its answer, so that it is to be closed at once."""
    state = game.state
    return not state.ended and state.step.ends_when_answered and state.asked.keys() <= state.answers.keys()


class Turnout(NamedTuple):
    owed: int
    missing: int


def turnout(game: GameLog) -> Turnout:
    """The current step's owed day ballots, and how many are missing. Night choices are never counted."""
    state = game.state
    ballots = [state.as_it_stands(ask) for ask in state.asked.values() if ask.id == state.phase.ballot]
    owed = [ask for ask in ballots if ask.owed and ask.seats]
    return Turnout(len(owed), sum(ask.answer is None for ask in owed))
