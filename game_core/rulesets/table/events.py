"""The events that only the table's ruleset has."""

from dataclasses import dataclass

from game_core.records import Event


@dataclass(frozen=True, slots=True)
class Reseated(Event):
    """The seats in their new order, clockwise, the dead included."""

    name = "table.reseated.1"
    order: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PhonesReady(Event):
    """The seats whose phones can play a sound. Until one is logged, all can."""

    name = "table.phones_ready.1"
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class NightFell(Event):
    """The living, clockwise. The night's distances are counted in this circle."""

    name = "table.night_fell.1"
    circle: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Cue(Event):
    """All that a phone is told: a sound, and how many seconds after nightfall to play it."""

    name = "table.cue.1"
    seat: int
    sound: str
    second: float


@dataclass(frozen=True, slots=True)
class SoundMade(Event):
    """Records what caused a cue, which no player sees until the end."""

    name = "table.sound_made.1"
    cue: Cue
    kind: str  # atmosphere, mask, trace, false_trace
    origin: int | None = None
    delay: float | None = None


@dataclass(frozen=True, slots=True)
class CueFate(Event):
    """What became of a cue on a real phone. The latest one counts."""

    name = "table.cue_fate.1"
    seat: int
    number: int  # counts the seat's cues through the game, from 0
    fate: str  # sent, played, missed, moved


@dataclass(frozen=True, slots=True)
class NoPhoneReady(Event):
    """A stage of the night ended with no phone able to play, whether or not there was anything to play."""

    name = "table.no_phone_ready.1"


@dataclass(frozen=True, slots=True)
class Overheard(Event):
    name = "table.overheard.1"
    seat: int  # whose phone it was
    sound: str


@dataclass(frozen=True, slots=True)
class VictimShown(Event):
    name = "table.victim_shown.1"
    victim: int | None


@dataclass(frozen=True, slots=True)
class AbilitySpent(Event):
    name = "table.gift_spent.1"
    seat: int
    ask: str


@dataclass(frozen=True, slots=True)
class Listened(Event):
    name = "table.listened.1"
    seat: int
    wolf_came_near: bool


EVENTS = (
    Reseated,
    PhonesReady,
    NightFell,
    Cue,
    SoundMade,
    CueFate,
    NoPhoneReady,
    Overheard,
    VictimShown,
    AbilitySpent,
    Listened,
)
