"""The warning and the red card for missed rounds. Both stay sealed until the game ends."""

from django.utils import translation
from django.utils.translation import gettext as _

from game_core.events import Missed, MissStruck, Retracted
from moderation import cards
from werewolf.games.context import GameContext
from werewolf.games.models import Player
from werewolf.games.results import private_results
from werewolf.games.signup.signups import card_scopes


def settle_cards(context: GameContext, since: int) -> None:
    """Gives or takes back what the records from `since` on have earned or undone."""
    if context.game.is_practice or context.house.misses_for_red_card is None:
        return
    events = [record.event for record in context.log.records[since:]]
    missed = {event.seat for event in events if isinstance(event, Missed)}
    relieved = {event.seat for event in events if isinstance(event, MissStruck)}
    retracted = any(isinstance(event, Retracted) for event in events)
    for player in context.seated:
        if player.seat in missed:
            _give(context, player)
        elif retracted or player.seat in relieved:
            _take_back(context, player)


def count_misses(context: GameContext, player: Player) -> int:
    return len(context.view(player.seat).misses.get(player.seat, ()))


def _give(context: GameContext, player: Player) -> None:
    game, house, count = context.game, context.house, count_misses(context, player)
    user = context.accounts.get(player.seat)
    if user is None or count not in (house.misses_for_warning, house.misses_for_red_card):
        return
    is_red = count == house.misses_for_red_card
    with translation.override(user.language):
        reason = _("Missed rounds in “{game}”: {count}.").format(game=game.title, count=count)
        if is_red:
            text = _("[b]Red card.[/b] You stay in this game, but you may not join the next one.")
        else:
            text = _("[b]Warning.[/b] Another missed round brings a red card.")
        text += " " + _("If you had a good reason, tell the leader here. Nobody else hears of it until the game ends.")
    give = cards.give_red_card if is_red else cards.give_warning
    scope = next(iter(card_scopes(game)), "")
    give(user, reason, scope=scope, sealed_by=game.pk, cause=_cause(player, count))
    private_results.notice(context, player, text)
    if is_red:
        private_results.alert_leaders(context)


def _take_back(context: GameContext, player: Player) -> None:
    count = count_misses(context, player)
    for limit in (context.house.misses_for_warning, context.house.misses_for_red_card):
        if limit and count < limit:
            cards.withdraw(_cause(player, limit))


def _cause(player: Player, count: int) -> str:
    return f"misses:{player.pk}:{count}"
