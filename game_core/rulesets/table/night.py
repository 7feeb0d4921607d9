"""A night: dusk, the pack's stage, the witch's, a hush for the last trace, and dawn. The same whoever is alive."""

from game_core.asks import Ask
from game_core.events import NobodyDied
from game_core.narrator import Narrator
from game_core.phases import Pace
from game_core.ruleset import most_voted
from game_core.rulesets.table.events import GiftSpent, NightFell, VictimShown
from game_core.rulesets.table.roles import WOLF_ROLES, WOLVES
from game_core.rulesets.table.room import seat_order
from game_core.rulesets.table.settings import stage_ends
from game_core.rulesets.table.sounds import Soundscape
from game_core.state import State

# The first dusk is for reading one's role, the others for the day's verdict. Dawn is for the yawn.
FIRST_DUSK_SECONDS, DUSK_SECONDS, DAWN_SECONDS = 45, 15, 4


def begin(narrator: Narrator) -> None:
    narrator.begin_phase("night", is_day=False)
    _open(narrator, "dusk", FIRST_DUSK_SECONDS if narrator.state.phase.count == 1 else DUSK_SECONDS)


def close_stage(narrator: Narrator) -> None:
    """Any step of the night but dawn."""
    closed = narrator.state.step.id
    if closed == "dusk":
        _night_falls(narrator)
    elif closed == "pack":
        _lock_pack_stage(narrator)
    elif closed == "witch":
        _lock_potions(narrator)
    ends = stage_ends(narrator.state.setup)
    now = ends.get(closed, 0)
    stage = next((stage for stage, end in ends.items() if end > now), "dawn")
    _open(narrator, stage, ends[stage] - now if stage in ends else DAWN_SECONDS)
    if stage == "pack":
        _ask_pack_stage(narrator)
    elif stage == "witch":
        _ask_witches(narrator)


def _open(narrator: Narrator, step: str, seconds: float) -> None:
    narrator.open_step(step, Pace.NIGHT, thread_open=False, seconds=seconds)


def _night_falls(narrator: Narrator) -> None:
    state = narrator.state
    narrator.announce(NightFell(tuple(seat for seat in seat_order(state) if seat in state.alive)))
    Soundscape(narrator).scatter_atmosphere()


def has_gift(state: State, seat: int, ask: str) -> bool:
    return GiftSpent(seat, ask) not in state.events(GiftSpent)


def _ask_pack_stage(narrator: Narrator) -> None:
    state = narrator.state
    wolves = state.living(*WOLF_ROLES)
    prey = tuple(seat for seat in state.alive if seat not in wolves)
    for wolf in wolves:
        narrator.ask(Ask("eat", (wolf,), prey, witnesses=tuple(mate for mate in wolves if mate != wolf)))
    narrator.ask_each(state.living("seer"), "inspect")
    narrator.ask_each(state.living("protector"), "protect")
    for layer in state.living("trail_layer"):
        if has_gift(state, layer, "lay_trail"):
            narrator.ask(Ask("lay_trail", (layer,), state.alive, may_be_empty=True, may_name_self=True))


def _lock_pack_stage(narrator: Narrator) -> None:
    state, sounds = narrator.state, Soundscape(narrator)
    if _victim(narrator) is not None:
        sounds.leave_pack_traces()
    for seer, target in state.choices("inspect").items():
        narrator.inform(seer, target, "wolf" if target in state.teams[WOLVES] else "innocent")
        sounds.leave_trace_of(seer)
    for protector in state.choices("protect"):
        sounds.leave_trace_of(protector)
    for layer, phone in state.choices("lay_trail").items():
        narrator.tell([layer], GiftSpent(layer, "lay_trail"))
        sounds.lay_trail(layer, phone)


def _victim(narrator: Narrator) -> int | None:
    leading = most_voted(narrator.state.choices("eat").values())
    return narrator.lots.pick(leading, "victim") if leading else None


def _ask_witches(narrator: Narrator) -> None:
    state, victim = narrator.state, _victim(narrator)
    for witch in state.living("witch"):
        narrator.tell([witch], VictimShown(victim))
        if victim is not None and has_gift(state, witch, "heal"):
            narrator.ask(Ask("heal", (witch,), (victim,), may_be_empty=True, may_name_self=True))
        if has_gift(state, witch, "poison"):
            narrator.ask(Ask("poison", (witch,), state.others(witch), may_be_empty=True))


def _lock_potions(narrator: Narrator) -> None:
    state = narrator.state
    for witch in state.living("witch"):
        used = [potion for potion in ("heal", "poison") if state.target(potion, witch) is not None]
        for potion in used:
            narrator.tell([witch], GiftSpent(witch, potion))
        if used:
            Soundscape(narrator).leave_trace_of(witch)


def resolve(narrator: Narrator) -> None:
    """The dead are named in seat order, which does not tell the pack's victim from the witch's."""
    causes = {}
    for witch, target in narrator.state.choices("poison").items():
        narrator.explain("poisoned", by=witch, target=target)
        causes[target] = "poisoned"
    if (eaten := _eaten(narrator)) is not None:
        causes[eaten] = "eaten"
    for seat, cause in sorted(causes.items()):
        narrator.kill(seat, cause)
    if not causes:
        narrator.announce(NobodyDied("quiet_night"))
    Soundscape(narrator).tell_listeners()


def _eaten(narrator: Narrator) -> int | None:
    victim = _victim(narrator)
    narrator.explain("no_attack" if victim is None else "attacked", target=victim)
    saved = False
    for ask, reason in (("protect", "protected"), ("heal", "healed")):
        for helper, target in narrator.state.choices(ask).items():
            if target == victim:
                narrator.explain(reason, by=helper, target=target)
                saved = True
    return None if saved else victim
