"""Runs a night: its asks, the witch's late step, the leader's review and the dawn."""

from dataclasses import replace

from game_core.asks import Ask, AskWithdrawn
from game_core.events import NobodyDied, PhaseBegan
from game_core.log import GameLog
from game_core.log_writer import LogWriter
from game_core.lots import Lots
from game_core.phases import Pace
from game_core.rulesets.composed import abilities, deaths, rulings
from game_core.rulesets.composed.actions import Action, Night
from game_core.rulesets.composed.catalogue import FACTION_KILL, HEAL, KILLER, MAFIA, POISON, WEREWOLVES, Effect
from game_core.rulesets.composed.events import AsksKept, Silenced, Told, VictimTold
from game_core.rulesets.composed.resolution import resolve_night
from game_core.rulesets.composed.situation import Situation, situation_of
from game_core.state import State

KILL, REVIEW = FACTION_KILL.role, "review"


def begin(writer: LogWriter, now: Situation) -> None:
    state = writer.state
    writer.open_step("night", Pace.NIGHT, thread_open=False)
    for team in (MAFIA, WEREWOLVES):
        if members := tuple(seat for seat in state.teams.get(team, ()) if seat in state.alive):
            writer.ask(Ask(KILL, members, state.alive, team=team))
    for seat in state.alive:
        if now.cards[seat].faction == KILLER:
            writer.ask_each([seat], KILL)
        own = abilities.usable(now, seat, by_day=False)
        for ability in own:
            others = tuple(other.role for other in own if other is not ability)
            writer.ask(abilities.ask_for(now, seat, ability, others))


def skip_to_night(log: GameLog, count: int) -> GameLog:
    """Go from a night straight to a later one, to try it out. Played through, the quiet phases would end the game."""
    writer = LogWriter(log)
    phase = log.state.phase
    writer.announce(PhaseBegan(replace(phase, number=phase.number + 1, count=count)))
    begin(writer, situation_of(writer.state))
    return writer.game


def open_next_step(writer: LogWriter) -> bool:
    """Open the late step or the review, if one is still to come. Only the public options decide."""
    step, options = writer.state.step.id, writer.state.setup.options
    if step == "night" and options["late_step"]:
        writer.open_step("late", Pace.GAP, thread_open=False)
        ask_witches(writer)
        return True
    if step != REVIEW and options["review"]:
        if step == "late":
            writer.announce(AsksKept())
        writer.open_step(REVIEW, Pace.GAP, thread_open=False)
        return True
    return False


def ask_witches(writer: LogWriter) -> None:
    """Tell each witch the victim and offer her potions; again, if a correction has changed the victim."""
    state = writer.state
    now, told = situation_of(state), _victims_told(state)
    victim = state.target(KILL, WEREWOLVES if (KILL, WEREWOLVES) in state.answers else MAFIA)
    for witch in now.holders(Effect.POTIONS):
        if witch in state.dead or (witch in told and told[witch] == victim):
            continue
        writer.tell([witch], VictimTold(witch, victim))
        if (HEAL.role, witch) in state.asked or (HEAL.role, witch) in state.answers:
            writer.tell([witch], AskWithdrawn(HEAL.role, witch))
        if victim is not None and now.may_use(witch, HEAL):
            writer.ask(abilities.ask_for(now, witch, HEAL))
        if witch not in told and now.may_use(witch, POISON):
            writer.ask(abilities.ask_for(now, witch, POISON))


def _victims_told(state: State) -> dict[int, int | None]:
    return {told.seat: told.victim for told in state.events(VictimTold, phase=state.phase.number)}


def _actions(state: State, dusk: Situation) -> list[Action]:
    actions = []
    for answer in state.answers.values():
        if ability := abilities.ability_behind(dusk, answer.seat, answer.ask):
            victim = _victims_told(state).get(answer.seat) if ability is HEAL else None
            targets = answer.targets if victim is None else (victim,)
            if (targets or ability is not HEAL) and state.dead.keys().isdisjoint((answer.seat, *targets)):
                actions.append(Action(answer.seat, ability, targets))
    for seat in dusk.alive:
        if any("compulsive" in ability.modifiers for ability in dusk.cards[seat].abilities):
            own = abilities.usable(dusk, seat, by_day=False)
            if not any((ability.role, seat) in state.answers for ability in own):
                assert state.seed is not None
                if action := abilities.compelled(dusk, seat, own, Lots(state.seed, state.phase.number)):
                    actions.append(action)
    return actions


def night_so_far(state: State) -> Night:
    """Resolve tonight as it stands, with the leader's rulings. It takes a game's own state, and writes nothing."""
    dusk, ruled = situation_of(state), rulings.standing(state)
    actions = _actions(state, dusk)
    cancelled = {(ruling.seats[0], ruling.key) for ruling in ruled if ruling.kind == rulings.CANCEL_ACTION}
    for action in actions:
        if (action.seat, action.ask) in cancelled:
            action.failure = "cancelled"
    ruled = [ruling for ruling in ruled if ruling.seats[0] in state.alive]
    night = resolve_night(dusk, actions, [ruling.seats[0] for ruling in ruled if ruling.kind == rulings.ADD_DEATH])
    for ruling in ruled:
        if ruling.kind == rulings.ADD_RESULT and ruling.seats[0] not in night.dead:
            night.results.append(Told(ruling.seats[0], dusk.count, "manual", word=ruling.key))
    return night


def dawn(writer: LogWriter) -> None:
    state = writer.state
    night = night_so_far(state)
    writer.publish_result()
    abilities.write_outcomes(writer, night)
    now = situation_of(state) if night.recruits or night.couples else night.dusk
    deaths.die(writer, now, night.dead, "killed", cleaned=night.targets_of(Effect.CLEAN))
    if not night.dead:
        writer.announce(NobodyDied("quiet_night"))
    for seat in night.targets_of(Effect.SILENCE):
        if seat in state.alive:
            writer.announce(Silenced(seat))
