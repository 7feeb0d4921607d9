"""A One Night player who uses his card, and takes himself for the last card he saw in his hand."""

from collections.abc import Iterator

from game_core.bots import suspect, unanswered
from game_core.lots import Lots
from game_core.ruleset import Choice
from game_core.rulesets.one_night.roles import WITH_THE_WOLVES
from game_core.views import View


def simple(view: View, lots: Lots) -> Iterator[Choice]:
    own = lots.about(view.viewer)
    asks = [ask for ask in unanswered(view) if ask.id != "take"]
    if not asks or any(answer.ask in ask.excludes for answer in view.answers.values() for ask in asks):
        return
    ask = own.pick(asks, "which")
    if ask.id != "vote":
        yield Choice(ask.id, tuple(own.shuffled(ask.targets)[: ask.count]))
        return
    cards = view.roles | view.seen
    wolves = {seat for seat, card in cards.items() if card == "wolf"}
    if any(cards[seat] in WITH_THE_WOLVES for seat in view.roles):
        yield Choice("vote", (suspect(view, ask, lots, friends=wolves, foes=()),))
    else:
        yield Choice("vote", (suspect(view, ask, lots, friends=cards.keys() - wolves, foes=wolves),))
