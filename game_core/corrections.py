"""The leader's moves. Each returns new records, marked as corrections, or raises a `Refusal`."""

from collections.abc import Sequence
from dataclasses import replace as changed

from game_core.asks import Answered, AnswerVoided, Ask
from game_core.events import REMOVED, GameEnded, MissStruck, Reopened, Replaced, ResultPublished, Retracted, StepOpened
from game_core.log import GameLog
from game_core.move_writer import MoveWriter
from game_core.phases import Pace
from game_core.records import Record
from game_core.refusals import Refusal, Why


def _correct(game: GameLog) -> MoveWriter:
    writer = MoveWriter(game, correction=True)
    writer.require_running()
    return writer


def _unresolved(writer: MoveWriter) -> list[Ask]:
    overdue = [ask for ask in writer.state.overdue.values() if ask.id not in writer.rules.settled_at_deadline]
    return [*writer.state.asked.values(), *overdue]


def _correctable(writer: MoveWriter, seat: int, ask: str) -> Ask:
    question = writer.question([*writer.state.asked.values(), *writer.state.overdue.values()], seat, ask)
    if question not in _unresolved(writer):
        raise Refusal(Why.LATE)
    return question


def _require_living(writer: MoveWriter, seat: int) -> None:
    if seat in writer.state.dead:
        raise Refusal(Why.TARGET_DEAD, target=seat)
    if seat not in writer.state.alive:
        raise Refusal(Why.NO_SUCH_SEAT)


def enter_answer(game: GameLog, seat: int, ask: str, targets: Sequence[int], *, final: bool = False) -> list[Record]:
    """Answer for a seat: one of its `asks`, even over a final vote, or one of its `late_asks`."""
    writer = _correct(game)
    question = _correctable(writer, seat, ask)
    late = question.key not in writer.state.asked
    public = question.public
    answer = Answered(ask, seat, tuple(targets), question.team, final and public, public, question.excludes, True, late)
    writer.accept(question, answer)
    writer.rules.after_correction(writer)
    return writer.written


def void_answer(game: GameLog, seat: int, ask: str) -> list[Record]:
    """Void the answer of a seat, or of its team. The sender may answer afresh and is not punished."""
    writer = _correct(game)
    question = _correctable(writer, seat, ask)
    if question.key not in writer.state.answers:
        raise Refusal(Why.NO_SUCH_ANSWER)
    _void(writer, question, None)
    writer.rules.after_correction(writer)
    return writer.written


def _void(writer: MoveWriter, ask: Ask, removed: int | None) -> None:
    state = writer.state
    voided = AnswerVoided(state.answers[ask.key], removed, late=ask.key not in state.asked)
    writer.write(voided, writer.audience_of(ask))


def remove(game: GameLog, seat: int) -> list[Record]:
    """Take a player out of the game with a public death. The step stays open, unless this ends the game."""
    writer = _correct(game)
    _require_living(writer, seat)
    _remove(writer, seat)
    return writer.written


def _remove(writer: MoveWriter, seat: int) -> None:
    state = writer.state
    writer.kill(seat, REMOVED)
    writer.rules.after_removal(writer)
    for ask in _unresolved(writer):
        if answer := state.answers.get(ask.key):
            named = () if ask.centre else answer.targets
            sender = () if ask.team or ask.posthumous else (answer.seat,)
            if gone := [each for each in named + sender if each in state.dead]:
                _void(writer, ask, gone[0])
    if not state.ended:
        writer.rules.after_correction(writer)


def replace(game: GameLog, seat: int) -> list[Record]:
    """Give a seat to someone else, with all it knows and a clean record of misses."""
    writer = _correct(game)
    if not any(ask.posthumous and seat in ask.seats for ask in writer.state.asked.values()):
        _require_living(writer, seat)
    writer.announce(Replaced(seat))
    return writer.written


def strike_miss(game: GameLog, seat: int, phase: int) -> list[Record]:
    """Strike a seat's miss in the phase with this number, also after the game."""
    if phase not in game.state.misses.get(seat, ()):
        raise Refusal(Why.NO_SUCH_MISS)
    return [Record(MissStruck(seat, phase), (seat,), correction=True)]


def retract(game: GameLog) -> list[Record]:
    """Take back the latest result: its phase's first step reopens under a new serial, its answers standing.

    What was seen stays seen, and players who were removed since stay removed.
    """
    writer = _correct(game)
    results = [entry for entry in writer.state.entries if isinstance(entry.event, ResultPublished)]
    if not results or results[-1].retracted:
        raise Refusal(Why.NOTHING_TO_RETRACT)
    return _go_back(writer, Retracted(results[-1].phase))


def reopen(game: GameLog) -> list[Record]:
    """In the gap before a result, reopen the step that has closed, as a retraction does."""
    writer = _correct(game)
    if writer.state.step.pace is not Pace.GAP:
        raise Refusal(Why.NOTHING_TO_RETRACT)
    return _go_back(writer, Reopened(writer.state.phase.number))


def _go_back(writer: MoveWriter, retraction: Retracted) -> list[Record]:
    state = writer.state
    serial = state.step.serial + 1
    removed = [death.seat for death in state.deaths if death.cause == REMOVED]
    writer.announce(retraction)
    writer.announce(StepOpened(changed(state.step, serial=serial), reopened=True))
    for seat in removed:
        if seat in state.alive and not state.ended:
            _remove(writer, seat)
    return writer.written


def end(game: GameLog, side: str | None) -> list[Record]:
    """End the game with a win for one of the ruleset's sides, or for nobody."""
    writer = _correct(game)
    if side is not None and side not in writer.rules.sides:
        raise Refusal(Why.NO_SUCH_SIDE)
    writer.announce(GameEnded(side, writer.rules.members(writer.state, side), by_leader=True))
    return writer.written


def cancel(game: GameLog) -> list[Record]:
    writer = _correct(game)
    writer.announce(GameEnded(None, (), by_leader=True, cancelled=True))
    return writer.written
