"""The events that every ruleset shares; those about questions and answers are in `asks`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from game_core.phases import Pace, Phase, Step
from game_core.records import Event
from game_core.setup import Setup

if TYPE_CHECKING:
    from game_core.state import State

REMOVED = "removed"  # the cause of death of a player whom a leader removes


@dataclass(frozen=True, slots=True)
class GameBegan(Event):
    name = "game_began.1"
    setup: Setup

    def apply(self, state: "State") -> None:
        state.setup = self.setup
        state.alive = tuple(range(self.setup.seats))


@dataclass(frozen=True, slots=True)
class SeedDrawn(Event):
    name = "seed_drawn.1"
    seed: str

    def apply(self, state: "State") -> None:
        state.seed = self.seed


@dataclass(frozen=True, slots=True)
class RoleDealt(Event):
    name = "role_dealt.1"
    seat: int
    role: str

    def apply(self, state: "State") -> None:
        state.dealt[self.seat] = state.roles[self.seat] = self.role


@dataclass(frozen=True, slots=True)
class CentreDealt(Event):
    name = "centre_dealt.1"
    cards: tuple[str, ...]

    def apply(self, state: "State") -> None:
        state.centre = list(self.cards)


@dataclass(frozen=True, slots=True)
class Promoted(Event):
    name = "promoted.1"
    seat: int
    role: str

    def apply(self, state: "State") -> None:
        state.roles[self.seat] = self.role


@dataclass(frozen=True, slots=True)
class RoomOpened(Event):
    name = "room_opened.1"
    team: str
    seats: tuple[int, ...]

    def apply(self, state: "State") -> None:
        state.teams[self.team] = self.seats


@dataclass(frozen=True, slots=True)
class Learned(Event):
    """A seat was told something about a role in private."""

    name = "learned.1"
    seat: int
    subject: int  # a seat, or a centre card's number
    fact: str  # a role, or one of the ruleset's own codes
    phase: int
    is_role: bool = False
    centre: bool = False

    def apply(self, state: "State") -> None:
        if self not in state.facts:
            state.facts.append(self)
        if self.is_role and not self.centre:
            state.seen[self.subject] = self.fact

    def linger(self, state: "State") -> None:
        self.apply(state)


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    name = "phase_began.1"
    phase: Phase

    def apply(self, state: "State") -> None:
        state.phase = self.phase
        state.asked, state.answers, state.excused, state.posted = {}, {}, set(), set()


@dataclass(frozen=True, slots=True)
class StepOpened(Event):
    name = "step_opened.1"
    step: Step
    reopened: bool = False  # after a retraction, with its questions and answers as they were

    def apply(self, state: "State") -> None:
        state.step = self.step
        if not self.reopened:
            state.overdue = state.asked if self.step.pace is Pace.GAP else {}
            state.asked = {}


@dataclass(frozen=True, slots=True)
class StepClosed(Event):
    name = "step_closed.1"
    serial: int


@dataclass(frozen=True, slots=True)
class ResultPublished(Event):
    """Opens a phase's result: the deaths that follow belong to it."""

    name = "result_published.1"
    phase: int


@dataclass(frozen=True, slots=True)
class VotesCounted(Event):
    name = "votes_counted.1"
    votes: tuple[tuple[int, int], ...]  # voter, target


@dataclass(frozen=True, slots=True)
class Died(Event):
    name = "died.1"
    seat: int
    cause: str  # one of the ruleset's own codes, or REMOVED
    role: str
    phase: int

    def apply(self, state: "State") -> None:
        state.dead[self.seat] = self
        state.alive = tuple([seat for seat in state.alive if seat != self.seat])
        state.seen[self.seat] = self.role

    def linger(self, state: "State") -> None:
        state.seen[self.seat] = self.role


@dataclass(frozen=True, slots=True)
class NobodyDied(Event):
    name = "nobody_died.1"
    why: str  # as much as everyone may know, as one of the ruleset's own codes


@dataclass(frozen=True, slots=True)
class Reason(Event):
    """Records why an outcome fell as it did: for the leaders, and for everyone at the end. See `Ruleset.reasons`."""

    name = "reason.1"
    code: str
    by: int | None = None
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Missed(Event):
    name = "missed.1"
    seat: int
    phase: int
    asks: tuple[str, ...]

    def apply(self, state: "State") -> None:
        state.misses[self.seat] = (*state.misses.get(self.seat, ()), self.phase)


class Lasting(Event):
    """A leader's decision that no retraction undoes."""

    __slots__ = ()

    def outlasts_retraction(self, same_phase: bool) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class MissStruck(Lasting):
    name = "miss_struck.1"
    seat: int
    phase: int

    def apply(self, state: "State") -> None:
        if left := tuple(phase for phase in state.misses.pop(self.seat, ()) if phase != self.phase):
            state.misses[self.seat] = left


@dataclass(frozen=True, slots=True)
class Replaced(Lasting):
    name = "replaced.1"
    seat: int

    def apply(self, state: "State") -> None:
        state.misses.pop(self.seat, None)


@dataclass(frozen=True, slots=True)
class Retracted(Lasting):
    """Takes back everything since the first step of this phase closed."""

    name = "retracted.1"
    phase: int

    def apply(self, state: "State") -> None:
        state.take_back(self.phase)


@dataclass(frozen=True, slots=True)
class Reopened(Retracted):
    """Takes back a deadline that has passed, while the phase's result is still to come."""

    name = "reopened.1"


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    name = "game_ended.1"
    side: str | None
    winners: tuple[int, ...]
    by_leader: bool = False
    cancelled: bool = False

    def apply(self, state: "State") -> None:
        state.ending = self
        state.asked, state.overdue, state.offered = {}, {}, {}
