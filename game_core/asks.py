"""Defines a question to a player (an ask), its answer, and the events about both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game_core.records import Event
from game_core.refusals import Refusal, Why

if TYPE_CHECKING:
    from game_core.state import State

AskKey = tuple[str, int | str]  # an ask's id, and the seat or team whose answer it is


@dataclass(frozen=True, slots=True)
class Answered(Event):
    name = "answered.1"
    ask: str
    seat: int  # who gave it
    targets: tuple[int, ...]
    team: str | None = None
    final: bool = False
    public: bool = False
    replaces: tuple[str, ...] = ()
    by_leader: bool = False
    late: bool = False  # entered by a leader after its step had closed

    @property
    def key(self) -> AskKey:
        return self.ask, self.team or self.seat

    def apply(self, state: "State") -> None:
        owner = self.team or self.seat
        for ask in self.replaces:
            state.answers.pop((ask, owner), None)
        state.answers[self.ask, owner] = self
        if self.public:
            state.posted.add(self.seat)

    def outlasts_retraction(self, same_phase: bool) -> bool:
        return same_phase and self.late


@dataclass(frozen=True, slots=True)
class Ask:
    id: str
    seats: tuple[int, ...]  # who may answer: one seat, or a team's members
    targets: tuple[int, ...]
    count: int = 1  # how many targets; for a standing order, the most
    team: str | None = None
    owed: bool = False
    may_be_empty: bool = False
    may_name_self: bool = False
    public: bool = False  # answered in the game thread
    centre: bool = False  # the targets are numbers of centre cards, from 1
    excludes: tuple[str, ...] = ()  # asks whose answer an answer to this one replaces
    barred: tuple[int, ...] = ()
    posthumous: bool = False  # put to someone who has just died
    standing: bool = False  # a standing order: open all game, and cleared by an empty answer
    witnesses: tuple[int, ...] = ()  # other seats that see the answer
    answer: Answered | None = None  # the one that stands; filled in by a view

    @property
    def key(self) -> AskKey:
        return self.id, self.team or self.seats[0]

    def check(self, state: "State", seat: int, targets: Sequence[int]) -> None:
        """Refuse these targets unless this seat may name them."""
        fewer_will_do = self.standing or (self.may_be_empty and not targets)
        if len(targets) > self.count or (len(targets) < self.count and not fewer_will_do):
            raise Refusal(Why.WRONG_COUNT, count=self.count)
        for target in targets:
            if not self.centre:
                self._check_player(state, seat, target)
            if target not in self.targets:
                raise Refusal(Why.TARGET_NOT_LEGAL, target=target)
        if len(set(targets)) < len(targets):
            raise Refusal(Why.SAME_TWICE)

    def _check_player(self, state: "State", seat: int, target: int) -> None:
        if target == seat and not self.may_name_self:
            raise Refusal(Why.YOURSELF)
        if target in state.dead:
            raise Refusal(Why.TARGET_DEAD, target=target)
        if target in self.barred:
            raise Refusal(Why.TARGET_BARRED, target=target)


@dataclass(frozen=True, slots=True)
class Asked(Event):
    name = "asked.1"
    ask: Ask

    def apply(self, state: "State") -> None:
        (state.offered if self.ask.standing else state.asked)[self.ask.key] = self.ask


@dataclass(frozen=True, slots=True)
class AskWithdrawn(Event):
    """Withdraws a question, such as a tie-break, that a correction has made pointless."""

    name = "ask_withdrawn.1"
    ask: str
    owner: int | str

    def apply(self, state: "State") -> None:
        state.asked.pop((self.ask, self.owner), None)
        state.answers.pop((self.ask, self.owner), None)


@dataclass(frozen=True, slots=True)
class AnswerVoided(Event):
    """Voids an answer. Its sender may answer afresh while the step is open, and is not punished if he does not."""

    name = "answer_voided.1"
    answer: Answered
    removed: int | None = None  # the player whose death by removal voided it; None if a leader did so directly
    late: bool = False

    def apply(self, state: "State") -> None:
        state.answers.pop(self.answer.key, None)
        state.excused.add(self.answer.key)

    def outlasts_retraction(self, same_phase: bool) -> bool:
        return same_phase and self.late


@dataclass(frozen=True, slots=True)
class OrderLeft(Event):
    """Sets a standing order; without targets it clears the one before."""

    name = "order_left.1"
    order: Answered

    def apply(self, state: "State") -> None:
        if self.order.targets:
            state.standing[self.order.key] = self.order
        else:
            state.standing.pop(self.order.key, None)

    def outlasts_retraction(self, same_phase: bool) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class Posted(Event):
    """Records a seat's first post of a day on which one is owed. A public vote counts as one by itself."""

    name = "posted.1"
    seat: int

    def apply(self, state: "State") -> None:
        state.posted.add(self.seat)
