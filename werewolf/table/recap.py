"""The finished game, night by night: a map of each night's traces, every sound, and what everyone did."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game_core import Answered, View
from game_core.rulesets.table import playback
from game_core.rulesets.table.events import NightFell, SoundMade
from game_core.rulesets.table.roles import WOLF_ROLES
from werewolf.table.circle import seen_from
from werewolf.table.sentences import Names, PhaseResult, outcome
from werewolf.table.words import MOVES, SOUND_KINDS, SOUND_NAMES

WIDTH, ROW_HEIGHT, LEAST_HEIGHT = 340, 36, 220
HALF_CHAIR = complex(42, 14)
LONGEST_LABEL = 11


@dataclass(frozen=True)
class MapChair:
    name: str
    centre: complex
    is_wolf: bool

    @property
    def label(self) -> str:
        return self.name if len(self.name) <= LONGEST_LABEL else self.name[: LONGEST_LABEL - 1] + "…"


@dataclass(frozen=True)
class Trail:
    sound: str
    is_false: bool
    path: str
    arrowhead: str


@dataclass(frozen=True)
class Night:
    count: int
    height: int
    chairs: list[MapChair]
    trails: list[Trail]
    sounds: list[tuple[str, str, str]]  # the time after nightfall, the kind, the sentence
    moves: list[str]
    dawn: PhaseResult
    day: PhaseResult

    @property
    def legend(self) -> list[tuple[str, bool, str]]:
        """Each kind of arrow on the map: its sound, whether it is false, and its name."""
        kinds = dict.fromkeys((trail.sound, trail.is_false) for trail in self.trails)
        return [(sound, lies, _("False trail") if lies else str(SOUND_NAMES[sound])) for sound, lies in kinds]


def nights(view: View, names_in: Callable[[int], Names]) -> list[Night]:
    fallen = [(entry.phase, entry.event.circle) for entry in view.entries if isinstance(entry.event, NightFell)]
    return [_night(view, names_in, phase, circle) for phase, circle in fallen]


def _night(view: View, names_in: Callable[[int], Names], phase: int, circle: tuple[int, ...]) -> Night:
    names, places = names_in(phase), seen_from(circle, view.seat)
    rows = places[0][1].rows
    height = max(LEAST_HEIGHT, rows * ROW_HEIGHT)
    chairs = {}
    for seat, spot in places:
        x = WIDTH / 2 + spot.across * (WIDTH / 2 - HALF_CHAIR.real - 2)
        y = ROW_HEIGHT / 2 + (height - ROW_HEIGHT) * (spot.row - 1) / (rows - 1)
        chairs[seat] = MapChair(names[seat], complex(round(x), round(y)), view.roles[seat] in WOLF_ROLES)
    sounds, middle = playback.sounded(view, phase), complex(WIDTH, height) / 2
    trails = [
        _trail(made, chairs[made.origin].centre, chairs[made.cue.seat].centre, middle)
        for made in sounds.values()
        if made.origin is not None
    ]
    standing = {(each.seat, each.ask): each.targets for each in view.events(Answered, phase=phase)}
    moves = [
        MOVES[ask] % {"name": names[seat], "target": names[targets[0]]}
        for (seat, ask), targets in standing.items()
        if targets
    ]
    fates, howls = playback.fates(view), {made.cue.second for made in sounds.values() if made.cue.sound == "wolf"}
    listed = [_listed(made, names, howls, fates.get(key)) for key, made in sounds.items()]
    outcomes = outcome(view, phase, names), outcome(view, phase + 1, names_in(phase + 1))
    return Night((phase + 1) // 2, height, list(chairs.values()), trails, listed, moves, *outcomes)


def _listed(made: SoundMade, names: Names, howls: set[float], fate: str | None) -> tuple[str, str, str]:
    origin = "" if made.origin is None else names[made.origin]
    parts = {"sound": SOUND_NAMES[made.cue.sound], "phone": names[made.cue.seat], "origin": origin}
    minutes, seconds = divmod(int(made.cue.second), 60)
    kind = "atmosphere" if made.kind == "mask" and made.cue.second not in howls else made.kind
    sentence = SOUND_KINDS[kind] % parts
    if fate == playback.SENT:
        sentence += " " + _("(the phone never said whether it played)")
    return f"{minutes}:{seconds:02}", kind, sentence


def _trail(made: SoundMade, origin: complex, phone: complex, middle: complex) -> Trail:
    """Return the curve from a trace's maker to the phone that played it, or a loop if that is his own."""

    def leaving(chair: complex, turn: complex) -> tuple[complex, complex]:
        inward = (middle - chair) / abs(middle - chair) * turn
        to_edge = 1 / max(abs(inward.real) / HALF_CHAIR.real, abs(inward.imag) / HALF_CHAIR.imag) + 3
        return chair + inward * to_edge, inward

    turn = complex(0.92, 0.38) if origin == phone else 1
    (start, out), (end, back) = leaving(origin, turn), leaving(phone, turn.conjugate())
    curve = start, start + out * 46, end + back * 52, end + back * 8
    head = end, end + back * complex(11, 5.5), end + back * complex(11, -5.5)
    path, arrowhead = ([f"{point.real:.0f},{point.imag:.0f}" for point in points] for points in (curve, head))
    return Trail(made.cue.sound, made.kind == "false_trace", "M{} C{} {} {}".format(*path), " ".join(arrowhead))
