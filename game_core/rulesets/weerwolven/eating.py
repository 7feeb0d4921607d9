"""The eating round: bewitch, protect, inspect, eat."""

from game_core.asks import Ask
from game_core.events import NobodyDied, Reason
from game_core.narrator import Narrator
from game_core.phases import Pace
from game_core.rulesets.weerwolven.roles import SEERS, WOLVES
from game_core.state import State


def begin(narrator: Narrator) -> None:
    state = narrator.state
    narrator.begin_phase("eating", is_day=False)
    narrator.open_step("ballot", Pace.NIGHT, thread_open=True)
    narrator.ask_each(state.living("witch"), "bewitch", owed=True)
    narrator.ask_each(state.living("wizard"), "protect", owed=True)
    narrator.ask_each(state.living(*SEERS), "inspect", owed=True)
    prey = tuple(seat for seat in state.alive if state.roles[seat] != "wolf")
    narrator.ask(Ask("eat", state.living("wolf"), prey, team=WOLVES, owed=True))


def is_bewitched(state: State, seat: int) -> bool:
    return seat in state.choices("bewitch").values()


def eat(narrator: Narrator) -> None:
    state = narrator.state
    for witch, target in state.choices("bewitch").items():
        narrator.explain("bewitched", by=witch, target=target)
    victim = state.target("eat", WOLVES)
    if victim is None:
        narrator.explain("no_attack")
    else:
        narrator.explain("attacked", target=victim)
    if victim is None or _is_protected(narrator, victim) or _escapes(narrator, victim):
        narrator.announce(NobodyDied("quiet_night"))
    else:
        narrator.kill(victim, "eaten")


def _is_protected(narrator: Narrator, victim: int) -> bool:
    for wizard, target in narrator.state.choices("protect").items():
        if target == victim:
            failed = is_bewitched(narrator.state, wizard)
            narrator.explain("protection_bewitched" if failed else "protected", by=wizard, target=victim)
            return not failed
    return False


def _escapes(narrator: Narrator, victim: int) -> bool:
    state = narrator.state
    if state.roles[victim] != "wolfsbane":
        return False
    if Reason("wolfsbane_escaped", target=victim) in state.events(Reason):
        outcome = "wolfsbane_spent"
    else:
        outcome = "wolfsbane_bewitched" if is_bewitched(state, victim) else "wolfsbane_escaped"
    narrator.explain(outcome, target=victim)
    return outcome == "wolfsbane_escaped"


def tell_seers(narrator: Narrator) -> None:
    """Results go out when the chain of deaths has ended, and before the apprentice is promoted."""
    state = narrator.state
    for seer, target in state.choices("inspect").items():
        if seer in state.dead:
            narrator.explain("died_before_result", by=seer, target=target)
        elif is_bewitched(state, seer):
            narrator.inform(seer, target, "blocked")
        else:
            narrator.inform(seer, target, state.roles[target], is_role=True)
