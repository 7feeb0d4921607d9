"""A Weerwolven player who uses his gift and what he has learned."""

from collections.abc import Iterator

from game_core.bots import anyone_but, suspect, unanswered
from game_core.lots import Lots
from game_core.ruleset import Choice
from game_core.rulesets.weerwolven.roles import HELPERS, lovers
from game_core.views import View

WITH_THE_WOLVES = ("wolf", *HELPERS)


def simple(view: View, lots: Lots) -> Iterator[Choice]:
    known = view.known_roles
    evil = view.role in WITH_THE_WOLVES
    friends = {seat for seat, role in known.items() if (role in WITH_THE_WOLVES) == evil} | set(lovers(view))
    foes = {seat for seat, role in known.items() if (role not in WITH_THE_WOLVES if evil else role == "wolf")}
    for ask in unanswered(view):
        own = lots.about(view.viewer, ask.id)
        match ask.id:
            case "couple":
                yield Choice(ask.id, tuple(own.shuffled(ask.targets)[:2]))
            case "inspect":
                yield Choice(ask.id, (anyone_but(known, ask.targets, own),))
            case "protect":
                yield Choice(ask.id, (anyone_but(foes, ask.targets, own),))
            case "hang":
                yield Choice(ask.id, (suspect(view, ask, lots, friends=friends, foes=foes),))
            case _:
                yield Choice(ask.id, (anyone_but(friends, ask.targets, own),))
