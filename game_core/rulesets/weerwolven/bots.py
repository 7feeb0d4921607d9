"""A Weerwolven player who uses his ability and what he has learned."""

from collections.abc import Iterator

from game_core.bots import anyone_but, choice_for, suspect, unanswered
from game_core.lots import Lots
from game_core.ruleset import Choice
from game_core.rulesets.weerwolven.roles import PACK, WITH_THE_WOLVES, lovers
from game_core.views import View


def simple(view: View, lots: Lots) -> Iterator[Choice]:
    known = view.known_roles
    evil = view.role in WITH_THE_WOLVES
    friends = {seat for seat, role in known.items() if (role in WITH_THE_WOLVES) == evil} | set(lovers(view))
    foes = {seat for seat, role in known.items() if (role not in WITH_THE_WOLVES if evil else role in PACK)}
    for ask in unanswered(view):
        own = lots.about(view.viewer, ask.id)
        match ask.id:
            case "couple":
                yield Choice(ask.id, tuple(own.shuffled(ask.targets)[: ask.count]))
            case "inspect":
                yield choice_for(ask, anyone_but(known, ask.targets, own), own)
            case "protect":
                yield choice_for(ask, anyone_but(foes, ask.targets, own), own)
            case "hang":
                yield choice_for(ask, suspect(view, ask, lots, friends=friends, foes=foes), own)
            case _:
                yield choice_for(ask, anyone_but(friends, ask.targets, own), own)
