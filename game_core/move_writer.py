"""Checks the players' moves and the close of a step against the rules, and writes them to the log."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from game_core.asks import Answered, Ask, OrderLeft, Posted
from game_core.events import StepClosed
from game_core.log import GameLog
from game_core.log_writer import LogWriter
from game_core.records import Audience, AudienceGroup
from game_core.refusals import Refusal, Why
from game_core.rulesets import rules_for


class MoveWriter(LogWriter):
    """Takes any number of moves on its copy of a game. A refused move writes nothing."""

    def __init__(self, game: GameLog, *, correction: bool = False) -> None:
        super().__init__(game, correction=correction)
        self.rules = rules_for(game.state.setup)

    def require_running(self, step: int | None = None) -> None:
        if self.state.ended:
            raise Refusal(Why.GAME_OVER)
        if step is not None and step != self.state.step.serial:
            raise Refusal(Why.LATE)

    def question(self, asks: Iterable[Ask], seat: int, id: str) -> Ask:
        """Return the one of these asks that this seat may answer, or refuse."""
        dead = seat in self.state.dead
        for ask in asks:
            if ask.id == id and seat in ask.seats and (ask.posthumous or not dead):
                return ask
        raise Refusal(Why.DEAD if dead else Why.NOT_ASKED)

    def audience_of(self, ask: Ask) -> Audience:
        if ask.public:
            return AudienceGroup.EVERYONE
        own, others = ((), ask.seats) if ask.team else (ask.seats, ask.witnesses)
        return own + tuple(seat for seat in others if seat not in self.state.dead)

    def answer(self, seat: int, id: str, targets: Sequence[int], *, final: bool = False) -> None:
        self.require_running()
        ask = self.question(self.state.asked.values(), seat, self.rules.takes_back.get(id, id))
        if ask.id != id:
            ask = replace(ask, id=id, count=0, excludes=(ask.id,))
        standing = self.state.answers.get(ask.key)
        if standing and standing.final:
            raise Refusal(Why.VOTE_IS_FINAL, target=standing.targets[0])
        self.accept(ask, Answered(id, seat, tuple(targets), ask.team, final and ask.public, ask.public, ask.excludes))

    def accept(self, ask: Ask, answer: Answered) -> None:
        ask.check(self.state, answer.seat, answer.targets)
        if judged := self.rules.judge(self.state, ask, answer):
            self.write(judged, self.audience_of(ask))
            self.rules.after_answer(self, judged)

    def leave_order(self, seat: int, id: str, targets: Sequence[int]) -> None:
        self.require_running()
        ask = self.question(self.state.offered.values(), seat, id)
        ask.check(self.state, seat, targets)
        self.write(OrderLeft(Answered(id, seat, tuple(targets), ask.team)), self.audience_of(ask))

    def post(self, seat: int) -> None:
        self.require_running()
        if seat not in self.state.alive:
            raise Refusal(Why.DEAD)
        if not self.state.step.thread_open:
            raise Refusal(Why.THREAD_CLOSED)
        if self.state.phase.public_ballot and seat not in self.state.posted:
            self.announce(Posted(seat))

    def close_step(self) -> None:
        self.require_running()
        self.announce(StepClosed(self.state.step.serial))
        self.rules.close(self)
