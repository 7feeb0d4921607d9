"""Starts a dealt game, and makes the deal that was set for a time."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from forum.policy import NotAllowed
from game_core import Pace
from moderation import cards
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.dealing.seating import deal, lock_dealt, post_in_signup_thread
from werewolf.games.models import Game, Player
from werewolf.games.results import narration, private_results
from werewolf.games.signup.signups import card_scopes
from werewolf.games.threads import rooms


@transaction.atomic
def start(game_id: str) -> GameContext:
    """Posts the opening story and sets the first deadline."""
    context = lock_dealt(game_id)
    game, now = context.game, timezone.now()
    game.status, game.started_at = Game.Status.RUNNING, now
    clock.start_step(context, now if game.is_practice else context.schedule.first_start(now, context.view().step.pace))
    if not game.is_practice:
        cards.game_started(game.pk, card_scopes(game))
    narration.open_game(context)
    rooms.follow_seats(context)
    return context


@transaction.atomic
def deal_on_time(context: GameContext) -> None:
    """Makes the deal that the leader set a time for. With too few players the list stays open, and he is told."""
    game = context.game
    try:
        context = deal(game.pk)
    except NotAllowed:
        Game.objects.filter(pk=game.pk).update(deal_at=None, due_at=None)
        post_in_signup_thread(context, gettext_lazy("Too few players have signed up to deal, so the list stays open."))
        private_results.alert_leaders(context)
    else:
        context.game.due_at = context.schedule.deadline(timezone.now(), Pace.GAP)
        context.game.save(update_fields=["due_at"])


def confirm_role(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(has_confirmed=True)
