"""Carries answers over a retraction: when a step that was taken back comes round again, they count again."""

from contextlib import suppress
from dataclasses import dataclass, replace

from game_core.asks import Answered, AnswerVoided, Asked, AskKey, AskWithdrawn, Posted
from game_core.events import StepOpened
from game_core.log import GameLog
from game_core.move_writer import MoveWriter
from game_core.records import Event, Record
from game_core.refusals import Refusal
from game_core.state import State


@dataclass(frozen=True, slots=True)
class AnswerLapsed(Event):
    """Drops an answer that a retraction set aside and that cannot count again. Nobody is punished for it."""

    name = "answer_lapsed.1"
    answer: Answered

    def apply(self, state: State) -> None:
        state.excused.add(self.answer.key)


def carry_over(game: GameLog) -> list[Record]:
    """Give again the answers that this step had before it was taken back, where they are still legal.

    Call it when a step has opened. A shot is never repeated, since it could not be changed.
    """
    opened = game.state.latest(StepOpened)
    if game.state.ended or not opened or opened.reopened or opened.step.ends_when_answered:
        return []
    if not any(entry.retracted for entry in game.state.entries):
        return []
    writer = MoveWriter(game)
    state, (earlier, latest) = writer.state, _set_aside(game.state)
    for seat in sorted(earlier.posted - state.posted):
        if seat in state.alive and state.step.thread_open:
            writer.post(seat)
    waiting = {key: answer for key, answer in latest.items() if key not in state.answers and key not in state.excused}
    for key, answer in waiting.items():
        if key in earlier.answers:
            _give_again(writer, answer)
    for key, answer in waiting.items():
        ask = state.asked.get(key)
        # One that was void already stays excused.
        if key not in state.answers and (key in earlier.answers or (ask and ask.owed and key in earlier.excused)):
            readers = writer.audience_of(ask) if ask else ()
            writer.write(
                AnswerLapsed(answer), tuple(sorted({*readers, answer.seat})) if isinstance(readers, tuple) else readers
            )
    return writer.written


def _give_again(writer: MoveWriter, answer: Answered) -> None:
    writer.correction = answer.by_leader
    with suppress(Refusal):
        ask = writer.question(writer.state.asked.values(), answer.seat, answer.ask)
        writer.accept(ask, replace(answer, late=False))
    writer.correction = False


def _set_aside(state: State) -> tuple[State, dict[AskKey, Answered]]:
    """Fold what was sent for this step and taken back. Also returns each ask's last answer, standing or not."""
    earlier, step = State(), ""
    own_asks: set[str] = set()
    latest: dict[AskKey, Answered] = {}
    for entry in state.entries:
        event = entry.event
        if isinstance(event, StepOpened):
            step = event.step.id
        if not entry.retracted or entry.phase != state.phase.number:
            continue
        if isinstance(event, Asked) and step == state.step.id:
            own_asks.add(event.ask.id)
        if isinstance(event, Answered) and event.ask in own_asks:
            latest[event.key] = event
        if isinstance(event, Answered | AnswerVoided | AskWithdrawn | Posted):
            event.apply(earlier)
        elif isinstance(event, AnswerLapsed):
            AnswerVoided(event.answer).apply(earlier)
    return earlier, latest
