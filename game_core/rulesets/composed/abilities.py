"""Asks players to use their roles, and writes what came of it. Shared by the day and the night."""

from game_core.asks import Ask
from game_core.log_writer import LogWriter
from game_core.lots import Lots
from game_core.rulesets.composed import rooms
from game_core.rulesets.composed.actions import Action, Night
from game_core.rulesets.composed.catalogue import FACTION_KILL, POTIONS, Ability, Effect
from game_core.rulesets.composed.events import Acted, KillMade, Poisoned, Used
from game_core.rulesets.composed.situation import Situation


def usable(now: Situation, seat: int, *, by_day: bool) -> list[Ability]:
    """Return the roles for which this seat gets an ask now."""
    return [
        ability
        for ability in now.cards[seat].abilities
        if ability.targets is not None and ability.by_day == by_day and ability.is_held and now.may_use(seat, ability)
    ]


def ability_behind(now: Situation, seat: int, ask: str) -> Ability | None:
    """Return the role, potion or faction's kill with this ask; None for a vote, a shot and their like."""
    return next((each for each in (*now.cards[seat].held, FACTION_KILL, *POTIONS) if each.role == ask), None)


def ask_for(now: Situation, seat: int, ability: Ability, excludes: tuple[str, ...] = ()) -> Ask:
    barred = (now.named_last_time(seat, ability) or ()) if "indecisive" in ability.modifiers else ()
    may_name_self = ability.self_from is not None
    targets = tuple([other for other in now.alive if other not in barred and (may_name_self or other != seat)])
    return Ask(
        ability.role,
        (seat,),
        targets if ability.targets else (),
        ability.targets or 0,
        may_name_self=may_name_self,
        excludes=excludes,
        barred=barred,
    )


def compelled(now: Situation, seat: int, abilities: list[Ability], lots: Lots) -> Action | None:
    """Return the action, with targets by lot, of one of these roles that is compulsive."""
    for ability in lots.shuffled([each for each in abilities if "compulsive" in each.modifiers], "compulsive", seat):
        ask = ask_for(now, seat, ability)
        targets = lots.shuffled(ask.targets, "targets", seat)[: ask.count]
        if len(targets) == ask.count:
            if targets[0] == seat and ability.self_from:
                targets.reverse()
            return Action(seat, ability, tuple(targets), by_lot=True)
    return None


def write_outcomes(writer: LogWriter, night: Night) -> None:
    """Write all that came of the actions but the deaths."""
    dusk = night.dusk
    for action in night.actions:
        if action.ability is not FACTION_KILL:
            writer.tell([action.seat], Used(action.seat, action.ask, dusk.count, action.sent, action.by_lot))
        writer.note(Acted(action.seat, action.ask, action.sent, action.targets, action.failure))
    for reason in dict.fromkeys(night.reasons):
        writer.note(reason)
    for seat in night.vest_hits:
        vest = next(each for each in dusk.cards[seat].held if Effect.VEST in each.effects)
        writer.note(Used(seat, vest.role, dusk.count))
    for seat in sorted(night.killers - dusk.killers):
        writer.note(KillMade(seat))
    for seat in night.targets_of(Effect.POISON):
        writer.note(Poisoned(seat, dusk.count + 1))
    rooms.write_bonds(writer, night)
    for result in night.results:
        writer.tell([result.seat], result)
