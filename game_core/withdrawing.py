"""Lets a player take back an answer to a question that he need not answer."""

from dataclasses import dataclass, replace

from game_core.asks import AnswerVoided
from game_core.log import GameLog
from game_core.move_writer import MoveWriter
from game_core.records import Record
from game_core.refusals import Refusal, Why


@dataclass(frozen=True, slots=True)
class AnswerWithdrawn(AnswerVoided):
    """Voids an answer at its owner's wish. Its `answer` names who withdrew it, which for a team is any member."""

    name = "answer_withdrawn.1"


def withdraw(game: GameLog, seat: int, ask: str, *, step: int) -> list[Record]:
    """Take back the answer that stands, as if none had been given. An owed or a final one can only stay."""
    writer = MoveWriter(game)
    writer.require_running(step)
    question = writer.question(writer.state.asked.values(), seat, ask)
    if (standing := writer.state.answers.get(question.key)) is None:
        raise Refusal(Why.NO_SUCH_ANSWER)
    if question.owed or standing.final:
        raise Refusal(Why.WRONG_COUNT, count=question.count)
    writer.write(AnswerWithdrawn(replace(standing, seat=seat)), writer.audience_of(question))
    return writer.written
