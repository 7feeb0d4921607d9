"""Defines the events of composed games."""

from dataclasses import dataclass, replace

from game_core.events import Died, Lasting, RoomOpened, StepClosed
from game_core.records import Event
from game_core.rulesets.composed.cards import Card
from game_core.rulesets.composed.situation import Change, Situation
from game_core.setup import Setup, Slot
from game_core.state import State


@dataclass(frozen=True, slots=True)
class SetupShown(Event):
    """Tells everyone what there is to know of the setup besides its deck and options."""

    name = "composed.setup_shown.1"
    slots: tuple[Slot, ...] = ()
    possible_roles: tuple[str, ...] = ()
    seated_by_hand: bool = False

    def apply(self, state: State) -> None:
        state.setup = replace(state.setup, slots=self.slots, possible_roles=self.possible_roles)


@dataclass(frozen=True, slots=True)
class WholeSetup(Event):
    """Holds the setup with its secrets, for the leaders."""

    name = "composed.whole_setup.1"
    setup: Setup

    def apply(self, state: State) -> None:
        state.setup = self.setup


@dataclass(frozen=True, slots=True)
class CardHeld(Change):
    """Spells out a seat's card: at the deal, and whenever its faction or its roles change."""

    name = "composed.card_held.1"
    seat: int
    card: Card
    spent: tuple[tuple[str, int], ...] = ()  # the uses that inherited asks have had

    def apply(self, state: State) -> None:
        if state.phase.number:
            state.roles[self.seat] = self.card.text

    def change(self, situation: Situation) -> None:
        situation.cards[self.seat] = self.card
        for ask, uses in self.spent:
            situation.uses[self.seat, ask] = uses


@dataclass(frozen=True, slots=True)
class Used(Change):
    """Counts a use of a role or a potion, for its holder; or a kill that a vest took, for the leaders alone."""

    name = "composed.used.1"
    seat: int
    ask: str
    count: int
    targets: tuple[int, ...] = ()
    by_lot: bool = False

    def change(self, situation: Situation) -> None:
        key = self.seat, self.ask
        situation.uses[key] = situation.uses.get(key, 0) + 1
        situation.last_use[key] = self.count, self.targets


@dataclass(frozen=True, slots=True)
class Acted(Event):
    """Records what became of an action, for the leaders."""

    name = "composed.acted.1"
    seat: int
    ask: str
    sent: tuple[int, ...]
    targets: tuple[int, ...]  # as moved
    failure: str | None = None  # one of `actions.FAILURES`; None if it worked


@dataclass(frozen=True, slots=True)
class KillMade(Change):
    """Records, for later detectives, that a seat made a kill that did not fail."""

    name = "composed.kill_made.1"
    seat: int

    def change(self, situation: Situation) -> None:
        situation.killers.add(self.seat)


@dataclass(frozen=True, slots=True)
class Poisoned(Change):
    name = "composed.poisoned.1"
    seat: int
    night: int  # on which he is to die

    def change(self, situation: Situation) -> None:
        situation.poisoned.add((self.seat, self.night))


@dataclass(frozen=True, slots=True)
class Told(Event):
    """Gives a seat a private result. At most one of the last four holds it; with none it is "no result"."""

    name = "composed.told.1"
    seat: int
    count: int  # of the night, or of the day for a day's role
    ask: str
    subject: int | None = None
    word: str | None = None  # "town" or "not_town", a faction, a card, or the key of a leader's text
    flag: bool | None = None
    seats: tuple[int, ...] | None = None
    ids: tuple[str, ...] | None = None  # of roles or asks


@dataclass(frozen=True, slots=True)
class VictimTold(Event):
    """Tells a witch whom tonight's kill names."""

    name = "composed.victim_told.1"
    seat: int
    victim: int | None


@dataclass(frozen=True, slots=True)
class AsksKept(Event):
    """Keeps the night's asks correctable when the review follows the late step."""

    name = "composed.asks_kept.1"

    def apply(self, state: State) -> None:
        state.asked = state.overdue | state.asked


@dataclass(frozen=True, slots=True)
class LoversJoined(Change):
    name = "composed.lovers_joined.1"
    seats: tuple[int, ...]

    def change(self, situation: Situation) -> None:
        situation.lovers.append(self.seats)


@dataclass(frozen=True, slots=True)
class DiedUnshown(Died):
    """Announces a death that does not show the card: `role` is empty."""

    name = "composed.died_unshown.1"
    faction: str | None = None

    def apply(self, state: State) -> None:
        state.dead[self.seat] = self
        state.alive = tuple([seat for seat in state.alive if seat != self.seat])

    def linger(self, state: State) -> None:
        """Nothing was seen."""


@dataclass(frozen=True, slots=True)
class FactionShown(Event):
    name = "composed.faction_shown.1"
    seat: int
    faction: str


@dataclass(frozen=True, slots=True)
class ShooterShown(Change):
    """Shows the role by which a dead player may shoot."""

    name = "composed.shooter_shown.1"
    seat: int
    role: str

    def change(self, situation: Situation) -> None:
        situation.shooters.add(self.seat)


@dataclass(frozen=True, slots=True)
class ShotTaken(Change):
    name = "composed.shot_taken.1"
    seat: int
    target: int | None

    def change(self, situation: Situation) -> None:
        situation.shooters.discard(self.seat)


@dataclass(frozen=True, slots=True)
class HangingSurvived(Change):
    name = "composed.hanging_survived.1"
    seat: int
    card: str

    def apply(self, state: State) -> None:
        state.seen[self.seat] = self.card

    def linger(self, state: State) -> None:
        self.apply(state)

    def change(self, situation: Situation) -> None:
        situation.voteless.add(self.seat)


@dataclass(frozen=True, slots=True)
class Silenced(Event):
    """Announces at dawn who cannot vote on the day that follows."""

    name = "composed.silenced.1"
    seat: int


@dataclass(frozen=True, slots=True)
class MayorNamed(Change):
    name = "composed.mayor_named.1"
    seat: int
    by_lot: bool = False

    def change(self, situation: Situation) -> None:
        situation.mayor = self.seat


@dataclass(frozen=True, slots=True)
class Hammered(StepClosed):
    """Ends the voting, as a majority has: nothing is asked any more, and `is_answered` holds."""

    name = "composed.hammered.1"
    voter: int
    target: int | None

    def apply(self, state: State) -> None:
        state.asked = {}
        state.step = replace(state.step, ends_when_answered=True)


@dataclass(frozen=True, slots=True)
class BallotsCounted(Event):
    """Announces the final count. None stands for nobody."""

    name = "composed.ballots_counted.1"
    totals: tuple[tuple[int | None, int], ...]  # the most votes first
    ballots: tuple[tuple[int, int | None], ...] = ()  # voter and target, unless the ballot is secret


@dataclass(frozen=True, slots=True)
class VotesCleared(Event):
    name = "composed.votes_cleared.1"

    def apply(self, state: State) -> None:
        state.answers = {key: answer for key, answer in state.answers.items() if answer.ask != state.phase.ballot}


@dataclass(frozen=True, slots=True)
class DayTalkSet(Event):
    """Tells a room's members whether an encryptor keeps it open today."""

    name = "composed.day_talk_set.1"
    room: str
    allowed: bool


@dataclass(frozen=True, slots=True)
class Ruled(Event):
    """Records a leader's ruling. See `rulings`."""

    name = "composed.ruled.1"
    kind: str
    seats: tuple[int, ...]
    key: str = ""

    def outlasts_retraction(self, same_phase: bool) -> bool:
        return same_phase or self.kind == "open_room"


@dataclass(frozen=True, slots=True)
class RoomOpenedByLeader(RoomOpened, Lasting):
    name = "composed.room_opened_by_leader.1"


EVENTS = (
    Acted,
    AsksKept,
    BallotsCounted,
    CardHeld,
    DayTalkSet,
    DiedUnshown,
    FactionShown,
    Hammered,
    HangingSurvived,
    KillMade,
    LoversJoined,
    MayorNamed,
    Poisoned,
    RoomOpenedByLeader,
    Ruled,
    SetupShown,
    ShooterShown,
    ShotTaken,
    Silenced,
    Told,
    Used,
    VictimTold,
    VotesCleared,
    WholeSetup,
)
