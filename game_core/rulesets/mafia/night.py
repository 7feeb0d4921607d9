"""The night: the mafia's kill, the protector and the investigator."""

from collections.abc import Iterator
from dataclasses import dataclass

from game_core.asks import Ask
from game_core.events import Died
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.records import Event
from game_core.rulesets.mafia import review
from game_core.rulesets.mafia.roles import MAFIA, mafia_roles
from game_core.state import State


@dataclass(frozen=True, slots=True)
class Survived(Event):
    """The mafia's victim lives, and is named without his role."""

    name = "mafia.survived.1"
    seat: int


def first_victim(state: State) -> int | None:
    """The mafia's first target, saved or not, whom the next game of a series may not attack first."""
    for entry in state.entries:
        match entry.event:
            case Survived(seat) | Died(seat, "killed") if not entry.retracted:
                return seat
    return None


def begin(writer: LogWriter) -> None:
    state = writer.state
    writer.begin_phase("night", is_day=False)
    writer.open_step("night", Pace.NIGHT, thread_open=False)
    previous = state.setup.options["previous_first_victim"]
    barred = (previous,) if isinstance(previous, int) and first_victim(state) is None else ()
    targets = tuple(seat for seat in state.alive if seat not in barred)
    mafia = state.living(*mafia_roles(state.setup))
    writer.ask(Ask("kill", mafia, targets, team=MAFIA, may_name_self=True, barred=barred))
    writer.ask_each(state.living("protector"), "protect")
    writer.ask_each(state.living("investigator"), "investigate")
    writer.ask_each(state.living(*(role.id for role in state.setup.custom_roles if role.night_choice)), "choose")


def resolve(writer: LogWriter) -> None:
    """Work out every attack before anyone dies, so that the order of the killers does not matter."""
    review.drop_cancelled_answers(writer)
    causes: dict[int, str] = {}
    for target, cause in _attacks(writer):
        if not _is_protected(writer, target):
            causes.setdefault(target, cause)
    _announce(writer, review.added_deaths(writer.state) | causes)
    review.tell_added_results(writer)
    _investigate(writer)


def _acting(state: State, ask: str) -> dict[int, tuple[int, ...]]:
    """Return the targets of each player whose own answer to this ask takes effect tonight."""
    return state.all_targets(ask)


def _attacks(writer: LogWriter) -> Iterator[tuple[int, str]]:
    """Yield each attack's target and cause of death. Only the mafia's is "killed", which `first_victim` reads."""
    victim = writer.state.target("kill", MAFIA)
    writer.explain("no_attack" if victim is None else "attacked", target=victim)
    if victim is not None:
        yield victim, "killed"


def _is_protected(writer: LogWriter, victim: int) -> bool:
    for protector, targets in _acting(writer.state, "protect").items():
        if victim in targets:
            writer.explain("protected", by=protector, target=victim)
            return True
    return False


def _announce(writer: LogWriter, causes: dict[int, str]) -> None:
    """Name the dead, and the mafia's victim if he lives. A night with neither was quiet."""
    victim = writer.state.target("kill", MAFIA)
    if victim is not None and victim not in causes:
        writer.announce(Survived(victim))
    if causes or victim is None:
        writer.kill_all(causes, if_none="quiet_night")


def _investigate(writer: LogWriter) -> None:
    state = writer.state
    for investigator, (target,) in _acting(state, "investigate").items():
        if investigator in state.dead:
            writer.explain("died_before_result", by=investigator, target=target)
        else:
            writer.inform(investigator, target, "mafia" if target in state.teams[MAFIA] else "innocent")
