"""A Mafia player who uses his ability, what he has learned, and the public tally."""

from collections.abc import Iterator

from game_core.bots import FOLLOWS_THE_TALK, anyone_but, choice_for, unanswered
from game_core.events import VotesCounted
from game_core.lots import Lots
from game_core.ruleset import Choice
from game_core.rulesets.mafia.night import Survived
from game_core.rulesets.mafia.roles import MAFIA, MAFIA_ROLES
from game_core.views import View


def simple(view: View, lots: Lots) -> Iterator[Choice]:
    foes = {fact.subject for fact in view.learned if fact.fact == "mafia"}
    friends = set(view.teams[MAFIA]) if MAFIA in view.teams else _cleared(view)
    for ask in unanswered(view):
        own = lots.about(view.viewer, ask.id)
        match ask.id:
            case "vote":
                likely = [seat for seat in ask.targets if seat in foes]
                if not likely and own.happens(FOLLOWS_THE_TALK, "follow"):
                    likely = [seat for seat in view.tally if seat in ask.targets and seat not in friends]
                target = likely[0] if likely else anyone_but(friends, ask.targets, own)
            case "protect":
                target = own.pick([seat for seat in ask.targets if seat in friends] or ask.targets)
            case _:
                target = anyone_but(friends | foes, ask.targets, own)
        yield choice_for(ask, target, own)


def _cleared(view: View) -> set[int]:
    """Those found innocent, attacked by the mafia, or seen to vote for a mafioso."""
    unmasked = {death.seat for death in view.deaths if death.role in MAFIA_ROLES}
    counts = view.events(VotesCounted) if unmasked else []
    return {
        *(fact.subject for fact in view.learned if fact.fact == "innocent"),
        *(survivor.seat for survivor in view.events(Survived)),
        *(voter for count in counts for voter, target in count.votes if target in unmasked),
    }
