"""The night: the mafia's kill, the protector and the investigator."""

from dataclasses import dataclass

from game_core.asks import Ask
from game_core.events import Died, NobodyDied
from game_core.narrator import Narrator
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


def begin(narrator: Narrator) -> None:
    state = narrator.state
    narrator.begin_phase("night", is_day=False)
    narrator.open_step("night", Pace.NIGHT, thread_open=False)
    previous = state.setup.options["previous_first_victim"]
    barred = (previous,) if isinstance(previous, int) and first_victim(state) is None else ()
    targets = tuple(seat for seat in state.alive if seat not in barred)
    mafia = state.living(*mafia_roles(state.setup))
    narrator.ask(Ask("kill", mafia, targets, team=MAFIA, may_name_self=True, barred=barred))
    narrator.ask_each(state.living("protector"), "protect")
    narrator.ask_each(state.living("investigator"), "investigate")
    narrator.ask_each(state.living(*(role.id for role in state.setup.custom_roles if role.night_choice)), "choose")


def resolve(narrator: Narrator) -> None:
    _attack(narrator)
    _investigate(narrator)


def _attack(narrator: Narrator) -> None:
    victim = narrator.state.target("kill", MAFIA)
    if victim is None:
        narrator.explain("no_attack")
        narrator.announce(NobodyDied("quiet_night"))
        return
    narrator.explain("attacked", target=victim)
    for protector, target in narrator.state.choices("protect").items():
        if target == victim:
            narrator.explain("protected", by=protector, target=victim)
            narrator.announce(Survived(victim))
            return
    narrator.kill(victim, "killed")


def _investigate(narrator: Narrator) -> None:
    state = narrator.state
    for investigator, target in state.choices("investigate").items():
        if investigator in state.dead:
            narrator.explain("died_before_result", by=investigator, target=target)
        else:
            narrator.inform(investigator, target, "mafia" if target in state.teams[MAFIA] else "innocent")
