"""Resolves step 6 of a night: who joins whom, and what the living are told."""

from collections.abc import Iterable
from dataclasses import replace

from game_core.rulesets.composed.actions import Action, Night
from game_core.rulesets.composed.catalogue import CULT, MAFIA, TOWN, WEREWOLVES, Effect, Finding
from game_core.rulesets.composed.events import Told

NOT_TOWN = "not_town"


def resolve_bonds(night: Night) -> None:
    def on_the_living(effect: Effect) -> list[Action]:
        return [action for action in night.working(effect) if night.dead.isdisjoint(action.targets)]

    for action in on_the_living(Effect.RECRUIT):
        card = night.dusk.cards[action.target]
        if card.faction == TOWN and not card.has(Effect.MASON):
            night.recruits.add(action.target)
        night.explain("recruited" if action.target in night.recruits else "not_recruitable", action.seat, action.target)
    night.couples = sorted({tuple(sorted(action.targets)) for action in on_the_living(Effect.COUPLE)})
    night.invitations = [(action.seat, action.target) for action in on_the_living(Effect.INVITE)]


def tell_results(night: Night) -> None:
    results = [result for action in night.actions for result in _results_of(night, action)]
    # In an order that says nothing of the senders.
    results.sort(key=lambda result: (result.seat, result.ask, result.subject or 0))
    night.results = [result for result in results if result.seat not in night.dead]


def _results_of(night: Night, action: Action) -> Iterable[Told]:
    count = night.dusk.count
    if finds := action.ability.finds:
        nothing = Told(action.seat, count, action.ask, action.sent[0])
        if action.failure:
            yield nothing
        else:
            yield (_of_visits if finds.sees_visits else _of_player)(night, action, nothing)
    if action.failure:
        return
    if action.does(Effect.GIFT) or action.does(Effect.MESSAGE):
        yield Told(action.target, count, action.ask, flag=True)
    if action.does(Effect.INTRODUCE):
        yield Told(action.target, count, action.ask, action.seat, _faction(night, action.seat))
    if action.does(Effect.CLEAN) and action.target in night.dead:
        yield Told(action.seat, count, action.ask, action.target, night.dusk.dealt[action.target])


def _faction(night: Night, seat: int) -> str:
    return CULT if seat in night.recruits else night.dusk.cards[seat].faction


def _of_player(night: Night, action: Action, result: Told) -> Told:
    dusk, target = night.dusk, action.target
    card, faction = dusk.cards[target], _faction(night, target)
    rooms = [seats for seats in dusk.rooms.values() if target in seats]
    match action.ability.finds:
        case Finding.ALIGNMENT:
            guilty = target in night.targets_of(Effect.FRAME) or card.has(Effect.LOOKS_GUILTY)
            is_town = not guilty and (faction == TOWN or card.has(Effect.LOOKS_TOWN))
            return replace(result, word=TOWN if is_town else NOT_TOWN)
        case Finding.ROLES:
            return replace(result, ids=card.roles)
        case Finding.WEREWOLF:
            flag = faction == WEREWOLVES
        case Finding.VANILLA:
            flag = not card.roles
        case Finding.VANILLA_TOWN:
            flag = faction == TOWN and not card.roles
        case Finding.GUN:
            flag = card.has(Effect.GUN) or (faction == MAFIA and not card.has(Effect.NO_MAFIA_GUN))
        case Finding.HAS_KILLED:
            flag = target in dusk.killers or target in night.killers
        case Finding.IN_ROOM:
            flag = bool(rooms)
        case _:
            flag = any(seat != target and seat in dusk.alive for seats in rooms for seat in seats)
    return replace(result, flag=flag)


def _of_visits(night: Night, action: Action, result: Told) -> Told:
    seen = [
        each
        for each in night.actions
        if each.visits and action.affects(each.ask) and not night.holds(each.seat, Effect.UNSEEN)
    ]
    made = [each for each in seen if each.seat == action.target]
    received = [each for each in seen if action.target in each.visits and each.seat != action.seat]
    match action.ability.finds:
        case Finding.VISITED:
            return replace(result, seats=tuple(sorted({seat for each in made for seat in each.visits})))
        case Finding.VISITED_WITH:
            return replace(result, ids=tuple(sorted({each.ask for each in made})))
        case Finding.VISITED_AT_ALL:
            return replace(result, flag=bool(made))
        case Finding.VISITORS:
            return replace(result, seats=tuple(sorted({each.seat for each in received})))
        case Finding.VISITORS_ASKS:
            return replace(result, ids=tuple(sorted({each.ask for each in received})))
        case Finding.VISITORS_ROLES:
            roles = {role for each in received for role in night.dusk.cards[each.seat].roles}
            return replace(result, ids=tuple(sorted(roles)))
        case _:
            return replace(result, flag=bool(made or received))
