"""The eating round: bewitch, protect, inspect, eat."""

from game_core.asks import Ask
from game_core.events import Reason
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.rulesets.weerwolven.roles import PACK, SEERS, WOLVES
from game_core.state import State


def begin(writer: LogWriter) -> None:
    state = writer.state
    writer.begin_phase("eating", is_day=False)
    writer.open_step("ballot", Pace.NIGHT, thread_open=True)
    writer.ask_each(state.living("witch"), "bewitch", owed=True)
    writer.ask_each(state.living("wizard"), "protect", owed=True)
    writer.ask_each(state.living(*SEERS), "inspect", owed=True)
    prey = tuple(seat for seat in state.alive if state.roles[seat] not in PACK)
    writer.ask(Ask("eat", state.living(*PACK), prey, team=WOLVES, owed=True))


def is_bewitched(state: State, seat: int) -> bool:
    return seat in state.choices("bewitch").values()


def resolve(writer: LogWriter) -> None:
    state = writer.state
    for witch, target in state.choices("bewitch").items():
        writer.explain("bewitched", by=witch, target=target)
    causes = {}
    victim = state.target("eat", WOLVES)
    writer.explain("no_attack" if victim is None else "attacked", target=victim)
    if victim is not None and not _is_protected(writer, victim) and not _escapes(writer, victim):
        causes[victim] = "eaten"
    writer.kill_all(causes, if_none="quiet_night")


def _is_protected(writer: LogWriter, victim: int) -> bool:
    for wizard, target in writer.state.choices("protect").items():
        if target == victim:
            failed = is_bewitched(writer.state, wizard)
            writer.explain("protection_bewitched" if failed else "protected", by=wizard, target=victim)
            return not failed
    return False


def _escapes(writer: LogWriter, victim: int) -> bool:
    state = writer.state
    if state.roles[victim] != "wolfsbane":
        return False
    if Reason("wolfsbane_escaped", target=victim) in state.events(Reason):
        outcome = "wolfsbane_spent"
    else:
        outcome = "wolfsbane_bewitched" if is_bewitched(state, victim) else "wolfsbane_escaped"
    writer.explain(outcome, target=victim)
    return outcome == "wolfsbane_escaped"


def tell_seers(writer: LogWriter) -> None:
    """Give the seers their results, once the chain of deaths has ended and before the apprentice is promoted."""
    state = writer.state
    for seer, target in state.choices("inspect").items():
        if seer in state.dead:
            writer.explain("died_before_result", by=seer, target=target)
        elif is_bewitched(state, seer):
            writer.inform(seer, target, "blocked")
        else:
            writer.inform(seer, target, state.roles[target], is_role=True)
