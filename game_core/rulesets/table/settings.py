"""Every number of the table's rules, and what follows from them: how long a night lasts and how far a trace carries."""

from typing import NamedTuple

from game_core.ruleset import Option
from game_core.rulesets.table.roles import TRACES, WOLF_TRACE, Trace
from game_core.setup import Setup

LONGEST_SOUND_SECONDS = 3
CHANCE = (0, 1)
_TRACES = tuple(dict.fromkeys(TRACES.values()))

OPTIONS = (
    Option("sounds", True),
    *(Option(trace.chance_option, trace.chance, limits=CHANCE) for trace in _TRACES),
    *(Option(trace.radius_option, trace.radius, limits=(min(trace.radius, 1), 9)) for trace in _TRACES),
    Option("second_trace_chance", 0.05, limits=CHANCE),
    Option("mask_chance", 0.3, limits=CHANCE),
    Option("lopsided", False),
    Option("listener_bonus", 1, limits=(0, 9)),
    Option("shortest_delay", 5, limits=(2, 60)),
    Option("longest_delay", 25, limits=(2, 60)),
    Option("fewest_noises", 2, limits=(0, 20)),
    Option("most_noises", 5, limits=(0, 20)),
    Option("pack_seconds", 40, limits=(5, 300)),
    Option("witch_seconds", 20, limits=(5, 300)),
    Option("talk_seconds", 300, limits=(5, 3600)),
    Option("vote_seconds", 30, limits=(5, 300)),
    # For simulations: a real table has ears, so both neighbours of a phone hear its trace unless a mask covers it.
    Option("overheard", False),
)


class Reach(NamedTuple):
    """How many living seats from its origin a trace can land, each way round."""

    anticlockwise: int
    clockwise: int

    def reversed(self) -> "Reach":
        """Return the reach as seen from a phone: where the origin can sit."""
        return Reach(self.clockwise, self.anticlockwise)


def number(setup: Setup, option: str) -> float:
    value = setup.options[option]
    assert isinstance(value, int | float)
    return value


def between(setup: Setup, one: str, other: str) -> tuple[int, int]:
    least, most = sorted((int(number(setup, one)), int(number(setup, other))))
    return least, most


def radius(setup: Setup, trace: Trace = WOLF_TRACE) -> int:
    return int(number(setup, trace.radius_option)) or min(setup.seats // 5, 3)


def reach(setup: Setup, trace: Trace = WOLF_TRACE) -> Reach:
    seats = radius(setup, trace)
    return Reach(seats, seats + 1 if trace is WOLF_TRACE and setup.options["lopsided"] else seats)


def earshot(setup: Setup) -> Reach:
    """How near to the listener a wolf sound must come."""
    seats = radius(setup) + int(number(setup, "listener_bonus"))
    return Reach(seats, seats)


def window(circle: tuple[int, ...], seat: int, reach: Reach) -> tuple[int, ...]:
    """The distinct seats within reach of this one, itself included."""
    place = circle.index(seat)
    steps = range(-reach.anticlockwise, reach.clockwise + 1)
    return tuple(dict.fromkeys([circle[(place + step) % len(circle)] for step in steps]))


def traces_in_play(setup: Setup) -> tuple[Trace, ...]:
    """The traces that this deck can leave, whoever is still alive."""
    traces = dict.fromkeys(trace for role, trace in TRACES.items() if role in setup.deck)
    return tuple(trace for trace in traces if setup.options["sounds"] and number(setup, trace.chance_option))


def noises(setup: Setup) -> tuple[str, ...]:
    """The atmosphere sounds. One that is a trace in this game is never also a noise."""
    traces = {trace.sound for trace in traces_in_play(setup)}
    return tuple(sound for sound in ("steps", "door", "rustle", "owl") if sound not in traces)


def stage_ends(setup: Setup) -> dict[str, float]:
    """The stages of every night, each with the second after nightfall at which it ends."""
    ends = {"pack": number(setup, "pack_seconds")}
    if "witch" in setup.deck:
        ends["witch"] = ends["pack"] + number(setup, "witch_seconds")
    if setup.options["sounds"]:
        ends["hush"] = max(ends.values()) + between(setup, "shortest_delay", "longest_delay")[1] + LONGEST_SOUND_SECONDS
    return ends
