"""Plays any card, by the effects of its roles."""

from collections.abc import Iterator

from game_core import bots
from game_core.asks import Ask
from game_core.lots import Lots
from game_core.ruleset import Choice
from game_core.rulesets.composed.abilities import ability_behind
from game_core.rulesets.composed.catalogue import FACTION_KILL, FACTIONS, TOWN, Ability, Effect, Finding
from game_core.rulesets.composed.day import ELECTION, SUCCESSOR, VOTE
from game_core.rulesets.composed.events import FactionShown, Told
from game_core.rulesets.composed.findings import NOT_TOWN
from game_core.rulesets.composed.situation import situation_of
from game_core.views import View

HELPFUL = {Effect.SAVE, Effect.GUARD, Effect.HIDE, Effect.STOP, Effect.INVITE, Effect.INTRODUCE}
HARMFUL = {Effect.KILL, Effect.POISON, Effect.BLOCK, Effect.SHIELD, Effect.SILENCE}
KILLS_ON_A_HUNCH = 0.3


def herd(view: View, lots: Lots) -> Iterator[Choice]:
    """Play the textbook model, in which a lone killer kills too."""
    yield from bots.herd(view, lots)
    for ask in () if view.phase.is_day else bots.unanswered(view):
        if ask.id == FACTION_KILL.role and not ask.team:
            yield Choice(ask.id, (lots.pick(ask.targets, "victim", view.viewer),))


def simple(view: View, lots: Lots) -> Iterator[Choice]:
    """Use one role a night, help friends, and harm or vote for foes."""
    asks = bots.unanswered(view)
    if not asks or view.seat is None:
        return
    friends, foes = _friends_and_foes(view)
    own = lots.about(view.viewer)
    passed: set[str] = set()
    if len(asks) > 1:
        asks = sorted(own.shuffled(asks, "role"), key=lambda ask: ask.id == VOTE)
    for ask in asks:
        if ask.id in passed or (ask.id != VOTE and any((other, view.seat) in view.answers for other in ask.excludes)):
            continue
        if ask.id == SUCCESSOR or view.phase.id == ELECTION:
            yield Choice(ask.id, (_a_friend(ask, friends, own),))
        elif ask.id == VOTE:
            yield Choice(ask.id, (_vote(view, ask, friends, foes, own),))
        elif ask.posthumous:
            yield Choice(ask.id, (bots.suspect(view, ask, lots, friends=friends, foes=foes),))
        elif ask.id == FACTION_KILL.role:
            yield Choice(ask.id, (bots.anyone_but(friends, ask.targets, own),))
        elif (ability := ability_behind(situation_of(view), view.seat, ask.id)) is None:
            yield bots.choice_for(ask, own.pick(ask.targets, ask.id), own)
        elif choice := _use(view, ask, ability, friends, foes, own.about(ask.id)):
            yield choice
            passed.update(ask.excludes)
            if view.phase.is_day and (Effect.KILL in ability.effects or "weak" in ability.modifiers):
                return  # a death changes what else can be answered


def _vote(view: View, ask: Ask, friends: set[int], foes: set[int], lots: Lots) -> int:
    """Vote for a known foe; else, more often than not, for whoever leads."""
    likely = [seat for seat in ask.targets if seat in foes]
    if not likely and lots.happens(bots.FOLLOWS_THE_TALK, "follow"):
        likely = [seat for seat in view.tally if seat in ask.targets and seat not in friends]
    return likely[0] if likely else bots.anyone_but(friends, ask.targets, lots)


def _use(view: View, ask: Ask, ability: Ability, friends: set[int], foes: set[int], lots: Lots) -> Choice | None:
    if not ask.count:
        return Choice(ask.id, ())
    effects = set(ability.effects)
    known = [seat for seat in ask.targets if seat in foes]
    if effects & HARMFUL and known:
        first = lots.pick(known, "foe")
    elif Effect.KILL in effects and not lots.happens(KILLS_ON_A_HUNCH, "hunch"):
        return None
    elif effects & HELPFUL and not effects & HARMFUL:
        first = _a_friend(ask, friends, lots)
    else:
        others = [seat for seat in ask.targets if seat != view.seat]
        first = bots.anyone_but(friends | foes, others or ask.targets, lots)
    return bots.choice_for(ask, first, lots)


def _a_friend(ask: Ask, friends: set[int], lots: Lots) -> int:
    return lots.pick([seat for seat in ask.targets if seat in friends] or ask.targets, "friend")


def _friends_and_foes(view: View) -> tuple[set[int], set[int]]:
    faction = (view.role or "").split()[0]
    known = {fact.subject: fact.fact.split()[0] for fact in view.learned}
    lovers = {seat for seat, word in known.items() if word == "lover"}
    for entry in view.entries:
        event = entry.event
        if type(event) is FactionShown:
            known[event.seat] = event.faction
        elif type(event) is Told and event.subject is not None:
            if event.word in (*FACTIONS, NOT_TOWN):
                known[event.subject] = event.word
            elif event.flag and view.seat is not None:
                ability = ability_behind(situation_of(view), view.seat, event.ask)
                if ability and ability.finds in (Finding.WEREWOLF, Finding.HAS_KILLED, Finding.VANILLA_TOWN):
                    known[event.subject] = TOWN if ability.finds is Finding.VANILLA_TOWN else NOT_TOWN
    friends = lovers | {seat for seat, word in known.items() if word == faction}
    return friends, {seat for seat, word in known.items() if word != TOWN} - friends
