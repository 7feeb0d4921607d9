"""Resolves steps 4 and 5 of a night: kills against saves, and the deaths that nothing saves from."""

from collections.abc import Iterator
from typing import NamedTuple

from game_core.rulesets.composed.actions import Action, Night
from game_core.rulesets.composed.catalogue import FACTION_KILL, TOWN, Effect


class Kill(NamedTuple):
    maker: int
    victim: int
    ask: str  # empty for a paranoid's, which is no action


def resolve_kills(night: Night) -> list[Kill]:
    """Work out who is killed and which bodyguards fall. Returns the kills as they landed."""
    made = [Kill(action.seat, action.target, action.ask) for action in night.working(Effect.KILL)]
    made += _paranoids_kills(night)
    night.killers = {kill.maker for kill in made}
    kills = [landed for kill in made for landed in _after_shields(night, kill)]
    for victim in sorted({kill.victim for kill in kills}):
        for kill in _left_over(night, victim, [kill for kill in kills if kill.victim == victim]):
            night.killed.add(victim)
            night.explain("killed", kill.maker, victim)
    night.dead |= night.killed
    return kills


def _paranoids_kills(night: Night) -> Iterator[Kill]:
    for paranoid in night.dusk.holders(Effect.KILL_VISITORS):
        callers = {action.seat for action in night.actions if not action.failure and paranoid in action.targets}
        for seat in sorted(callers - {paranoid}):
            night.explain("paranoid_fired", paranoid, seat)
            yield Kill(paranoid, seat, "")


def _after_shields(night: Night, kill: Kill) -> list[Kill]:
    if night.holds(kill.maker, Effect.STRONG):
        return [kill]
    shields = [each for each in night.working(Effect.SHIELD) if each.target == kill.maker and each.affects(kill.ask)]
    for shield in shields:
        night.explain("shielded", shield.seat, kill.victim)
    return [kill._replace(victim=shield.seat) for shield in shields] or [kill]


def _left_over(night: Night, victim: int, kills: list[Kill]) -> list[Kill]:
    """Set one player's kills against his saves, and return those that are left."""
    if strong := [kill for kill in kills if night.holds(kill.maker, Effect.STRONG)]:
        return strong
    kills.sort(key=lambda kill: kill.ask != FACTION_KILL.role)

    def savers(effect: Effect) -> list[Action]:
        return [each for each in night.working(effect) if each.target == victim and night.may_save(each.seat, victim)]

    def take(save: Action, most: int) -> None:
        for kill in [kill for kill in kills if save.affects(kill.ask)][:most]:
            kills.remove(kill)
            night.explain("hid" if save.does(Effect.HIDE) else "saved", save.seat, victim)

    for save in [each for each in night.working(Effect.HIDE) if each.seat == victim] + savers(Effect.JAIL):
        take(save, len(kills))
    for save in savers(Effect.SAVE):
        take(save, 1)
    for guard in [each for each in savers(Effect.GUARD) if any(each.affects(kill.ask) for kill in kills)]:
        take(guard, 1)
        _dies(night, guard.seat, "died_guarding", victim)
    return after_vest(night, victim, kills)


def after_vest(night: Night, victim: int, kills: list[Kill]) -> list[Kill]:
    """Return the kills that the victim's own vest does not take."""
    if not night.holds(victim, Effect.VEST):
        return kills
    vest = next(each for each in night.dusk.cards[victim].held if Effect.VEST in each.effects)
    left = None if vest.is_activated else night.dusk.uses_left(victim, vest)
    taken = kills[:left]
    for kill in taken:
        night.explain("vest_held", kill.maker, victim)
        if left is not None:
            night.vest_hits.append(victim)
    return kills[len(taken) :]


def resolve_other_deaths(night: Night, kills: list[Kill]) -> None:
    """Add those whom nothing saves. They are not "killed", so none of them sets off another."""
    dusk = night.dusk
    resolve_weakness(night)
    for seat, due in sorted(dusk.poisoned):
        if due == dusk.count and seat in dusk.alive:
            if doctors := [action.seat for action in night.working(Effect.CURE) if action.target == seat]:
                night.explain("cured", doctors[0], seat)
            else:
                _dies(night, seat, "died_of_poison", None)
    for hider in night.working(Effect.HIDE):
        if hider.target in night.killed:
            _dies(night, hider.seat, "died_with_host", hider.target)
    for sitter in night.working(Effect.TAKE_ALONG):
        if sitter.seat in night.killed:
            _dies(night, sitter.target, "died_with_babysitter", sitter.seat)
    for kill in kills:
        if kill.victim in night.killed and dusk.cards[kill.victim].has(Effect.EXPLODE):
            _dies(night, kill.maker, "died_of_bomb", kill.victim)


def resolve_weakness(night: Night) -> None:
    for action in night.actions:
        if "weak" in action.ability.modifiers and not action.failure:
            for target in action.targets:
                if night.dusk.cards[target].faction != TOWN:
                    _dies(night, action.seat, "died_weak", target)


def _dies(night: Night, seat: int, reason: str, through: int | None) -> None:
    night.dead.add(seat)
    night.explain(reason, through, seat)
