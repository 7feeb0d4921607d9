"""Defines the base class of a ruleset, and its roles, options and verbs."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game_core.asks import Answered, Ask
from game_core.events import GameBegan
from game_core.log_writer import LogWriter
from game_core.lots import Lots
from game_core.records import Event
from game_core.refusals import Flaw, Refusal, SetupError, Why
from game_core.setup import OptionValue, Setup
from game_core.state import State
from game_core.views import View

ANY_NUMBER = range(41)


@dataclass(frozen=True)
class Role:
    id: str
    side: str
    counts: Sequence[int] = (0, 1)  # how many of it a deck may hold


@dataclass(frozen=True)
class Option:
    """A setting. It is a flag, a number between limits, one of some words, or a seat (or None)."""

    id: str
    default: OptionValue
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None  # whole numbers only, if the default is an int
    names_seat: bool = False

    def allows(self, value: object, seats: int) -> bool:
        if self.names_seat:
            return value is None or (type(value) is int and 0 <= value < seats)
        if self.limits is None:
            return value in self.choices if self.choices else type(value) is type(self.default)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return value is None and self.default is None
        whole_enough = isinstance(value, int) or not isinstance(self.default, int)
        return whole_enough and self.limits[0] <= value <= self.limits[1]


@dataclass(frozen=True)
class Verb:
    """A move as a script writes it."""

    id: str
    counts: tuple[int, ...] = (1,)  # how many targets may follow
    raised: bool = False  # asked by a phase's result, and ignored when it is not
    centre: bool = False
    final_of: str | None = None  # the ask that this answers for good
    by_sender: bool = False  # raised for some players at a time, so a move waits until its own sender is asked


class Choice(NamedTuple):
    """A bot's answer."""

    ask: str
    targets: tuple[int, ...]


# All of a game's bots get the same lots: a draw is shared unless its purpose names the seat.
Bot = Callable[[View, Lots], Iterable[Choice]]


class Ruleset(ABC):
    id: str
    roles: tuple[Role, ...]
    sides: tuple[str, ...]
    min_seats: int
    max_seats: int
    default_seats: int
    verbs: tuple[Verb, ...]
    bots: Mapping[str, Bot]  # "herd" and "simple", at least
    centre_cards = 0
    takes_custom_roles = False
    options: tuple[Option, ...] = ()
    events: tuple[type[Event], ...] = ()  # its own, so that they can be stored
    reasons: tuple[str, ...] = ()  # the codes of its `Reason` events
    takes_back: Mapping[str, str] = {}  # moves without an ask of their own, each with the ask whose answer it drops
    settled_at_deadline: tuple[str, ...] = ()  # asks that take effect before the gap, and cannot be corrected in it

    @abstractmethod
    def suggest(self, seats: int) -> tuple[str, ...]:
        """A deck for this many seats."""

    @abstractmethod
    def won_at_deal(self, setup: Setup) -> str | None:
        """The side that has won before a move is made."""

    def check_card(self, setup: Setup, card: str) -> None:
        """Raise a `SetupError` unless this is one of the ruleset's cards."""
        if not any(role.id == card for role in self.roles) and not any(role.id == card for role in setup.custom_roles):
            raise SetupError(Flaw.UNKNOWN_ROLE, role=card)

    def check_deck(self, setup: Setup) -> None:
        """Raise a `SetupError` unless these cards can be dealt to these seats."""
        for part in ("slots", "possible_roles", "seated"):
            if getattr(setup, part):
                raise SetupError(Flaw.UNKNOWN_OPTION, option=part)
        counts = Counter(setup.deck)
        for card in counts:
            self.check_card(setup, card)
        if len(setup.deck) != setup.seats + self.centre_cards:
            raise SetupError(Flaw.DECK_SIZE, cards=len(setup.deck), needed=setup.seats + self.centre_cards)
        for role in self.roles:
            if counts[role.id] not in role.counts:
                raise SetupError(Flaw.ROLE_COUNT, role=role.id, count=counts[role.id], allowed=tuple(role.counts))

    def describe_flaw(self, error: SetupError) -> str | None:
        """Return an English line for a flaw with one of this ruleset's own codes."""
        return None

    def completed(self, setup: Setup) -> Setup:
        """Return the setup with the options that follow from its cards."""
        return setup

    def announce_setup(self, writer: LogWriter, setup: Setup) -> None:
        """Write a game's first records."""
        writer.announce(GameBegan(setup))

    def warnings(self, setup: Setup) -> list[str]:
        return []

    @abstractmethod
    def begin(self, writer: LogWriter) -> None:
        """Tell what is known at the deal, and open the first step. Called once the roles are dealt."""

    @abstractmethod
    def close(self, writer: LogWriter) -> None:
        """Write what follows from the step that has closed, and open the next one or end the game."""

    @abstractmethod
    def after_removal(self, writer: LogWriter) -> None:
        """Write what follows from a leader's removal of a player, and check for a win."""

    def after_correction(self, writer: LogWriter) -> None:  # noqa: B027
        """Update the questions that depend on answers, after a leader has changed those."""

    def after_answer(self, writer: LogWriter, answer: Answered) -> None:  # noqa: B027
        """Write what an answer brings about at once."""

    def rule(self, writer: LogWriter, kind: str, seats: tuple[int, ...], key: str) -> None:
        """Write a leader's ruling on what the rules leave to him, or refuse it."""
        raise Refusal(Why.NOT_ASKED)

    def ruling_in(self, event: Event) -> tuple[str, tuple[int, ...], str] | None:
        """Return the arguments of the `rule` that this event records, for an export."""
        return None

    def judge(self, state: State, ask: Ask, answer: Answered) -> Answered | None:
        """Return a legal answer as it is to be logged, or None if it changes nothing, or refuse it."""
        return answer

    def side_of(self, state: State, seat: int) -> str | None:
        """The side with which this seat would win now."""
        return self.side_of_role(state.setup, state.roles[seat])

    def side_of_role(self, setup: Setup, role: str) -> str:
        for each in self.roles:
            if each.id == role:
                return each.side
        return next(each.side for each in setup.custom_roles if each.id == role)

    def members(self, state: State, side: str | None) -> tuple[int, ...]:
        return tuple(seat for seat in range(state.setup.seats) if side and self.side_of(state, seat) == side)

    def sides_in(self, setup: Setup) -> tuple[str, ...]:
        """The sides that can win a game with this setup."""
        return self.sides

    def winning_sides(self, state: State) -> set[str]:
        """The sides for which a simulation counts this game as won."""
        return {state.ending.side} if state.ending and state.ending.side else set()

    def script_targets(self, state: State, ask: str, targets: tuple[int, ...]) -> tuple[int, ...]:
        """The targets that a script's move means, where it may leave them out."""
        return targets

    def script_result(self, state: State, names: Sequence[str]) -> dict[str, object]:
        """Keys that this ruleset adds to a script's result."""
        return {}

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        """Return an English line for one of this ruleset's own events, for a script's transcript."""
        return None


def roles_of_side(roles: Iterable[Role], side: str) -> tuple[str, ...]:
    """Return the ids of the roles that are on this side."""
    return tuple(role.id for role in roles if role.side == side)


def most_voted(targets: Iterable[int]) -> tuple[int, ...]:
    """Everyone who shares the highest count, in seat order."""
    counts = Counter(targets)
    most = max(counts.values(), default=0)
    return tuple(sorted(target for target, count in counts.items() if count == most))
