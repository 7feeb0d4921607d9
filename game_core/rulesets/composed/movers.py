"""Resolves step 2 of a night: the actions that block, stop or move others."""

from game_core.rulesets.composed.actions import Action, Night
from game_core.rulesets.composed.catalogue import Effect

Reaches = dict[Action, list[set[int]]]  # for each open mover, one reach for each of its targets


def resolve_movers(night: Night) -> None:
    while movers := [action for action in night.actions if action.ability.rank and not action.resolved]:
        ready = _ready(movers)
        first = min(mover.ability.rank for mover in ready)
        _resolve_together(night, [mover for mover in ready if mover.ability.rank == first])


def _reaches(movers: list[Action]) -> Reaches:
    """Return where each target could end up, through the open buses and redirectors."""
    linked: dict[int, set[int]] = {}
    for bus in movers:
        if bus.does(Effect.SWAP):
            group = {seat for passenger in bus.targets for seat in linked.get(passenger, {passenger})}
            linked.update(dict.fromkeys(group, group))
    reaches = {
        mover: [{seat} if mover.does(Effect.SWAP) else linked.get(seat, {seat}) for seat in mover.targets]
        for mover in movers
    }
    redirects = [reaches[mover] for mover in movers if mover.does(Effect.REDIRECT)]
    for mover in movers:
        if len(mover.targets) == 1:
            reaches[mover] = [reaches[mover][0].union(*(second for first, second in redirects if mover.seat in first))]
    return reaches


def _could_change(other: Action, mover: Action, reaches: Reaches) -> bool:
    """Whether the other could block, stop or move this mover, if nothing failed."""
    theirs, effects = reaches[other], other.ability.effects
    if mover.seat in theirs[0] and (
        Effect.BLOCK in effects or (Effect.REDIRECT in effects and len(mover.targets) == 1)
    ):
        return True
    if Effect.STOP in effects or (Effect.SWAP in effects and not mover.does(Effect.SWAP)):
        return any(not own.isdisjoint(reach) for own in reaches[mover] for reach in theirs)
    return False


def _ready(movers: list[Action]) -> list[Action]:
    """Return those that wait for none, or only for movers that wait for them in turn."""
    reaches = _reaches(movers)
    waits = {
        mover: {other for other in movers if other is not mover and _could_change(other, mover, reaches)}
        for mover in movers
    }
    for between in movers:
        for awaited in waits.values():
            if between in awaited:
                awaited |= waits[between]
    return [mover for mover in movers if all(mover in waits[other] for other in waits[mover])]


def _clash(one: Action, other: Action) -> bool:
    if one.does(Effect.SWAP):
        return not set(one.targets).isdisjoint(other.targets)
    return one.does(Effect.REDIRECT) and one.target == other.target


def _resolve_together(night: Night, movers: list[Action]) -> None:
    for mover in movers:
        mover.failure, mover.resolved = night.why_it_fails(mover), True
    would_work = [mover for mover in movers if not mover.failure]
    for mover in would_work:
        if any(other is not mover and _clash(mover, other) for other in would_work):
            mover.failure = "clash"
    waiting = [action for action in night.actions if not action.resolved]
    for mover in would_work:
        if not mover.failure:
            if mover.does(Effect.STOP):
                night.stops.append(mover)
            for action in waiting:
                if mover.affects(action.ask):
                    _apply(night, mover, action)


def _apply(night: Night, mover: Action, action: Action) -> None:
    before = action.targets
    if mover.does(Effect.BLOCK) and action.seat == mover.target and not night.is_strong(action):
        action.failure, action.resolved = "blocked", True
        night.explain("blocked", mover.seat, action.seat)
    if mover.does(Effect.SWAP) and not action.does(Effect.SWAP):
        swapped = dict(zip(mover.targets, reversed(mover.targets), strict=True))
        action.targets = tuple(swapped.get(seat, seat) for seat in before)
    if mover.does(Effect.REDIRECT) and action.seat == mover.target and len(before) == 1:
        action.targets = mover.targets[1:]
    if action.targets != before:
        night.explain("moved", mover.seat, action.seat)
