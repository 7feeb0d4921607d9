"""A night: dusk, the pack's stage, the witch's, a hush for the last trace, and dawn. The same whoever is alive."""

from game_core.asks import Ask
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.ruleset import most_voted
from game_core.rulesets.table.events import AbilitySpent, NightFell, NoPhoneReady, VictimShown
from game_core.rulesets.table.roles import WOLF_ROLES, WOLVES
from game_core.rulesets.table.room import ready_phones, seat_order
from game_core.rulesets.table.settings import stage_ends
from game_core.rulesets.table.sounds import NightSounds
from game_core.state import State

# The first dusk is for reading one's role, the others for the day's verdict. Dawn is for the yawn.
FIRST_DUSK_SECONDS, DUSK_SECONDS, DAWN_SECONDS = 45, 15, 4


def begin(writer: LogWriter) -> None:
    writer.begin_phase("night", is_day=False)
    _open(writer, "dusk", FIRST_DUSK_SECONDS if writer.state.phase.count == 1 else DUSK_SECONDS)


def close_stage(writer: LogWriter) -> None:
    """Close any step of the night but dawn, and open the next."""
    closed = writer.state.step.id
    if closed == "dusk":
        _night_falls(writer)
    elif closed == "pack":
        _lock_pack_stage(writer)
    elif closed == "witch":
        _lock_potions(writer)
    ends = stage_ends(writer.state.setup)
    if closed in ends and writer.state.setup.options["sounds"] and not ready_phones(writer.state):
        writer.announce(NoPhoneReady())
    now = ends.get(closed, 0)
    stage = next((stage for stage, end in ends.items() if end > now), "dawn")
    _open(writer, stage, ends[stage] - now if stage in ends else DAWN_SECONDS)
    if stage == "pack":
        _ask_pack_stage(writer)
    elif stage == "witch":
        _ask_witches(writer)


def _open(writer: LogWriter, step: str, seconds: float) -> None:
    writer.open_step(step, Pace.NIGHT, thread_open=False, seconds=seconds)


def _night_falls(writer: LogWriter) -> None:
    state = writer.state
    writer.announce(NightFell(tuple(seat for seat in seat_order(state) if seat in state.alive)))
    NightSounds(writer).scatter_atmosphere()


def has_ability(state: State, seat: int, ask: str) -> bool:
    return AbilitySpent(seat, ask) not in state.events(AbilitySpent)


def _ask_pack_stage(writer: LogWriter) -> None:
    state = writer.state
    wolves = state.living(*WOLF_ROLES)
    prey = tuple(seat for seat in state.alive if seat not in wolves)
    for wolf in wolves:
        writer.ask(Ask("eat", (wolf,), prey, witnesses=tuple(mate for mate in wolves if mate != wolf)))
    writer.ask_each(state.living("seer"), "inspect")
    writer.ask_each(state.living("protector"), "protect")
    for layer in state.living("trail_layer"):
        if has_ability(state, layer, "lay_trail"):
            writer.ask(Ask("lay_trail", (layer,), state.alive, may_be_empty=True, may_name_self=True))


def _lock_pack_stage(writer: LogWriter) -> None:
    state, sounds = writer.state, NightSounds(writer)
    if _victim(writer) is not None:
        sounds.leave_pack_traces()
    for seer, target in state.choices("inspect").items():
        writer.inform(seer, target, "wolf" if target in state.teams[WOLVES] else "innocent")
        sounds.leave_trace_of(seer)
    for protector in state.choices("protect"):
        sounds.leave_trace_of(protector)
    for layer, phone in state.choices("lay_trail").items():
        # A trail that no phone could play is kept for another night.
        if sounds.phones_for_trail(phone) or not state.setup.options["sounds"]:
            writer.tell([layer], AbilitySpent(layer, "lay_trail"))
            sounds.lay_trail(layer, phone)


def _victim(writer: LogWriter) -> int | None:
    leading = most_voted(writer.state.choices("eat").values())
    return writer.lots.pick(leading, "victim") if leading else None


def _ask_witches(writer: LogWriter) -> None:
    state, victim = writer.state, _victim(writer)
    for witch in state.living("witch"):
        writer.tell([witch], VictimShown(victim))
        if victim is not None and has_ability(state, witch, "heal"):
            writer.ask(Ask("heal", (witch,), (victim,), may_be_empty=True, may_name_self=True))
        if has_ability(state, witch, "poison"):
            writer.ask(Ask("poison", (witch,), state.others(witch), may_be_empty=True))


def _lock_potions(writer: LogWriter) -> None:
    state = writer.state
    for witch in state.living("witch"):
        used = [potion for potion in ("heal", "poison") if state.target(potion, witch) is not None]
        for potion in used:
            writer.tell([witch], AbilitySpent(witch, potion))
        if used:
            NightSounds(writer).leave_trace_of(witch)


def resolve(writer: LogWriter) -> None:
    """Announce the night's dead, and tell the listeners what they heard."""
    causes = {}
    for witch, target in writer.state.choices("poison").items():
        writer.explain("poisoned", by=witch, target=target)
        causes[target] = "poisoned"
    if (eaten := _eaten(writer)) is not None:
        causes[eaten] = "eaten"
    writer.kill_all(causes, if_none="quiet_night")
    NightSounds(writer).tell_listeners()


def _eaten(writer: LogWriter) -> int | None:
    victim = _victim(writer)
    writer.explain("no_attack" if victim is None else "attacked", target=victim)
    saved = False
    for ask, reason in (("protect", "protected"), ("heal", "healed")):
        for helper, target in writer.state.choices(ask).items():
            if target == victim:
                writer.explain(reason, by=helper, target=target)
                saved = True
    return None if saved else victim
