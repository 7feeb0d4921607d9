"""The night: the mafia's kill, the protector and the investigator."""

from dataclasses import dataclass

from game_core.asks import Ask
from game_core.events import Died, NobodyDied
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.records import Event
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
    _attack(writer)
    _investigate(writer)


def _attack(writer: LogWriter) -> None:
    victim = writer.state.target("kill", MAFIA)
    if victim is None:
        writer.explain("no_attack")
        writer.announce(NobodyDied("quiet_night"))
        return
    writer.explain("attacked", target=victim)
    for protector, target in writer.state.choices("protect").items():
        if target == victim:
            writer.explain("protected", by=protector, target=victim)
            writer.announce(Survived(victim))
            return
    writer.kill(victim, "killed")


def _investigate(writer: LogWriter) -> None:
    state = writer.state
    for investigator, target in state.choices("investigate").items():
        if investigator in state.dead:
            writer.explain("died_before_result", by=investigator, target=target)
        else:
            writer.inform(investigator, target, "mafia" if target in state.teams[MAFIA] else "innocent")
