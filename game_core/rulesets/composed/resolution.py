"""Resolves a night by Natural Action Resolution: a pure function from actions to outcomes with their reasons."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from game_core.rulesets.composed import findings, kills, movers
from game_core.rulesets.composed.actions import Action, Night
from game_core.rulesets.composed.catalogue import Effect
from game_core.rulesets.composed.situation import Situation

REASONS = (  # each has the player to whom it happened as its target, and the one through whom as `by`
    "blocked",
    "moved",  # the target is the maker of the action that was moved
    "paranoid_fired",
    "shielded",
    "hid",
    "saved",
    "vest_held",
    "killed",
    "cured",
    "died_guarding",
    "died_weak",
    "died_of_poison",  # no `by`
    "died_with_host",
    "died_with_babysitter",
    "died_of_bomb",
    "died_by_ruling",  # no `by`
    "recruited",
    "not_recruitable",
)


def resolve_night(dusk: Situation, actions: Iterable[Action], added_deaths: Collection[int] = ()) -> Night:
    """Take a night through steps 1 to 6. Step 7, the dawn, waits for hunters, and is in `deaths`.

    Nothing that is passed in is changed. An action that comes with a failure has been cancelled by a leader.
    """
    copies = [replace(action, resolved=action.failure is not None) for action in actions]
    night = Night(dusk, sorted(copies, key=lambda action: (action.seat, action.ask)))
    _commute_and_activate(night)  # 1
    movers.resolve_movers(night)  # 2
    _resolve_the_rest(night)  # 3
    landed = kills.resolve_kills(night)  # 4
    kills.resolve_other_deaths(night, landed)  # 5
    for seat in sorted(added_deaths):
        night.dead.add(seat)
        night.explain("died_by_ruling", None, seat)
    findings.resolve_bonds(night)  # 6
    findings.tell_results(night)
    return night


def resolve_by_day(now: Situation, action: Action) -> Night:
    """Resolve a day's action, which meets no other, and from whose kill only a vest saves."""
    day = Night(now, [replace(action)])
    day.switch_on_standing_roles(by_day=True)
    _resolve_the_rest(day)
    for shot in day.working(Effect.KILL):
        day.killers.add(shot.seat)
        kill = kills.Kill(shot.seat, shot.target, shot.ask)
        if day.is_strong(shot) or kills.after_vest(day, shot.target, [kill]):
            day.dead.add(shot.target)
            day.explain("killed", shot.seat, shot.target)
    kills.resolve_weakness(day)
    findings.resolve_bonds(day)
    findings.tell_results(day)
    return day


def _commute_and_activate(night: Night) -> None:
    night.switch_on_standing_roles()
    for action in night.actions:
        if not action.resolved and (action.does(Effect.COMMUTE) or action.ability.is_activated):
            action.failure, action.resolved = night.why_it_fails(action), True
            if not action.failure:
                night.switched_on.add((action.seat, action.ability.effects[0]))


def _resolve_the_rest(night: Night) -> None:
    for action in night.actions:
        if not action.resolved:
            action.failure, action.resolved = night.why_it_fails(action), True
