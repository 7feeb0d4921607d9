"""The leader's moves. Each returns new records, marked as corrections, or raises a `Refusal`."""

from collections.abc import Sequence
from dataclasses import replace as changed

from game_core.asks import Answered, AnswerVoided, Ask
from game_core.events import REMOVED, GameEnded, MissStruck, Replaced, ResultPublished, Retracted, StepOpened
from game_core.log import GameLog
from game_core.records import Record
from game_core.referee import Referee
from game_core.refusals import Refusal, Why


def _correct(game: GameLog) -> Referee:
    referee = Referee(game, correction=True)
    referee.require_running()
    return referee


def _unresolved(referee: Referee) -> list[Ask]:
    overdue = [ask for ask in referee.state.overdue.values() if ask.id not in referee.rules.settled_at_deadline]
    return [*referee.state.asked.values(), *overdue]


def _correctable(referee: Referee, seat: int, ask: str) -> Ask:
    question = referee.question([*referee.state.asked.values(), *referee.state.overdue.values()], seat, ask)
    if question not in _unresolved(referee):
        raise Refusal(Why.LATE)
    return question


def _require_living(referee: Referee, seat: int) -> None:
    if seat in referee.state.dead:
        raise Refusal(Why.TARGET_DEAD, target=seat)
    if seat not in referee.state.alive:
        raise Refusal(Why.NO_SUCH_SEAT)


def enter_answer(game: GameLog, seat: int, ask: str, targets: Sequence[int], *, final: bool = False) -> list[Record]:
    """Answer for a seat: one of its `asks`, even over a final vote, or one of its `late_asks`."""
    referee = _correct(game)
    question = _correctable(referee, seat, ask)
    late = question.key not in referee.state.asked
    public = question.public
    answer = Answered(ask, seat, tuple(targets), question.team, final and public, public, question.excludes, True, late)
    referee.accept(question, answer)
    referee.rules.after_correction(referee)
    return referee.written


def void_answer(game: GameLog, seat: int, ask: str) -> list[Record]:
    """Void the answer of a seat, or of its team. The sender may answer afresh and is not punished."""
    referee = _correct(game)
    question = _correctable(referee, seat, ask)
    if question.key not in referee.state.answers:
        raise Refusal(Why.NO_SUCH_ANSWER)
    _void(referee, question, None)
    referee.rules.after_correction(referee)
    return referee.written


def _void(referee: Referee, ask: Ask, removed: int | None) -> None:
    state = referee.state
    voided = AnswerVoided(state.answers[ask.key], removed, late=ask.key not in state.asked)
    referee.write(voided, referee.audience_of(ask))


def remove(game: GameLog, seat: int) -> list[Record]:
    """A player dies in public. The step stays open, unless this ends the game."""
    referee = _correct(game)
    _require_living(referee, seat)
    _remove(referee, seat)
    return referee.written


def _remove(referee: Referee, seat: int) -> None:
    state = referee.state
    referee.kill(seat, REMOVED)
    referee.rules.after_removal(referee)
    for ask in _unresolved(referee):
        if answer := state.answers.get(ask.key):
            named = () if ask.centre else answer.targets
            sender = () if ask.team or ask.posthumous else (answer.seat,)
            if gone := [each for each in named + sender if each in state.dead]:
                _void(referee, ask, gone[0])
    if not state.ended:
        referee.rules.after_correction(referee)


def replace(game: GameLog, seat: int) -> list[Record]:
    """Someone else takes a seat, with all it knows and a clean record of misses."""
    referee = _correct(game)
    if not any(ask.posthumous and seat in ask.seats for ask in referee.state.asked.values()):
        _require_living(referee, seat)
    referee.announce(Replaced(seat))
    return referee.written


def strike_miss(game: GameLog, seat: int, phase: int) -> list[Record]:
    """Strike a seat's miss in the phase with this number, also after the game."""
    if phase not in game.state.misses.get(seat, ()):
        raise Refusal(Why.NO_SUCH_MISS)
    return [Record(MissStruck(seat, phase), (seat,), correction=True)]


def retract(game: GameLog) -> list[Record]:
    """Take back the latest result: its phase's first step reopens under a new serial, its answers standing.

    What was seen stays seen, and players who were removed since stay removed.
    """
    referee = _correct(game)
    state = referee.state
    results = [entry for entry in state.entries if isinstance(entry.event, ResultPublished)]
    if not results or results[-1].retracted:
        raise Refusal(Why.NOTHING_TO_RETRACT)
    serial = state.step.serial + 1
    removed = [death.seat for death in state.deaths if death.cause == REMOVED]
    referee.announce(Retracted(results[-1].phase))
    referee.announce(StepOpened(changed(state.step, serial=serial), reopened=True))
    for seat in removed:
        if seat in state.alive and not state.ended:
            _remove(referee, seat)
    return referee.written


def end(game: GameLog, side: str | None) -> list[Record]:
    """End the game with a win for one of the ruleset's sides, or for nobody."""
    referee = _correct(game)
    if side is not None and side not in referee.rules.sides:
        raise Refusal(Why.NO_SUCH_SIDE)
    referee.announce(GameEnded(side, referee.rules.members(referee.state, side), by_leader=True))
    return referee.written


def cancel(game: GameLog) -> list[Record]:
    referee = _correct(game)
    referee.announce(GameEnded(None, (), by_leader=True, cancelled=True))
    return referee.written
