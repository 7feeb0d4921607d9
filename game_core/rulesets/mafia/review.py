"""Lets a leader rule on a night before its dawn, for roles of his own. The rulings are those of composed games."""

from game_core.asks import AskWithdrawn
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.rulesets.composed import rulings
from game_core.rulesets.composed.events import Told
from game_core.rulesets.composed.night import REVIEW
from game_core.state import State


def open_if_due(writer: LogWriter) -> bool:
    """Open the review, if the night's deadline has just passed in a game that has one."""
    is_due = writer.state.step.pace is Pace.NIGHT and bool(writer.state.setup.options.get("review"))
    if is_due:
        writer.open_step(REVIEW, Pace.GAP, thread_open=False)
    return is_due


def drop_cancelled_answers(writer: LogWriter) -> None:
    """Their senders are not told."""
    cancelled = _ruled(writer.state, rulings.CANCEL_ACTION)
    for answer in list(writer.state.answers.values()):
        if (answer.seat, answer.ask) in cancelled:
            writer.note(AskWithdrawn(*answer.key))


def added_deaths(state: State) -> dict[int, str]:
    return {seat: "found_dead" for seat, _key in _ruled(state, rulings.ADD_DEATH)}


def tell_added_results(writer: LogWriter) -> None:
    for seat, key in _ruled(writer.state, rulings.ADD_RESULT):
        writer.tell([seat], Told(seat, writer.state.phase.count, "manual", word=key))


def _ruled(state: State, kind: str) -> list[tuple[int, str]]:
    standing = rulings.standing(state) if state.step.id == REVIEW else []
    return [(each.seats[0], each.key) for each in standing if each.kind == kind and each.seats[0] in state.alive]
