"""Picks targets for the bots of every ruleset. A bot sees its own player's view and nothing else."""

from collections.abc import Collection, Iterator, Sequence

from game_core.asks import Ask
from game_core.lots import Lots
from game_core.ruleset import Choice
from game_core.views import View

FOLLOWS_THE_TALK = 0.6


def unanswered(view: View) -> list[Ask]:
    return [ask for ask in view.asks if ask.answer is None and len(ask.targets) >= ask.count]


def herd(view: View, lots: Lots) -> Iterator[Choice]:
    """Play the textbook model: all vote for one player drawn evenly, a team picks an outsider, nothing else is used."""
    for ask in unanswered(view):
        if ask.id == view.phase.ballot:
            drawn = lots.pick(view.alive, "herd")
            yield choice_for(ask, drawn if drawn in ask.targets else lots.pick(ask.targets, "dissent"), lots)
        elif ask.team and not view.phase.is_day:
            yield choice_for(ask, anyone_but(view.teams[ask.team], ask.targets, lots.about("victim")), lots)


def choice_for(ask: Ask, first: int, lots: Lots) -> Choice:
    """Answer an ask with this target, and with as many more, drawn by lot, as it takes."""
    others = lots.shuffled([seat for seat in ask.targets if seat != first], "more") if ask.count > 1 else ()
    return Choice(ask.id, (first, *others)[: ask.count])


def anyone_but(spared: Collection[int], targets: Sequence[int], lots: Lots) -> int:
    """Draw a target by lot, one of the spared only if there is no other."""
    return lots.pick([target for target in targets if target not in spared] or targets)


def suspect(view: View, ask: Ask, lots: Lots, *, friends: Collection[int], foes: Collection[int]) -> int:
    """Pick a known foe; else, more often than not, whom everyone talks about; a friend only if there is no other."""
    if known := [target for target in ask.targets if target in foes and target not in friends]:
        return lots.pick(known, "foe")
    own = lots.about(view.viewer, ask.id)
    talked_about = lots.pick(view.alive, "talk")
    if talked_about in ask.targets and talked_about not in friends and own.happens(FOLLOWS_THE_TALK, "follow"):
        return talked_about
    return anyone_but(friends, ask.targets, own)
