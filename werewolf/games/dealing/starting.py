"""Starts a dealt game, and makes the deal that was set for a time."""

from datetime import datetime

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
from werewolf.rulebook import Schedule


@transaction.atomic
def start(game_id: str) -> GameContext:
    """Posts the opening story and sets the first deadline."""
    context = lock_dealt(game_id)
    game, now = context.game, timezone.now()
    game.status, game.started_at = Game.Status.RUNNING, now
    first = now if game.is_practice else context.schedule.first_start(_as_planned(game), context.view().step.pace)
    clock.start_step(context, first)
    if not game.is_practice:
        # A card that an anonymous game left uncounted would show who plays in it.
        cards.game_started(game.pk, card_scopes(game), () if game.is_anonymous else context.accounts.values())
    narration.open_game(context)
    rooms.follow_seats(context)
    return context


@transaction.atomic
def deal_on_time(context: GameContext) -> None:
    """Makes the deal that the leader set a time for. If it cannot be made, the list stays open and he is told."""
    game, dealt_at = context.game, _as_planned(context.game)
    if game.signup_thread.board_id is None:  # Hidden with its leader, a spammer.
        Game.objects.filter(pk=game.pk).update(deal_at=None, due_at=None)
        return
    try:
        context = deal(game.pk)
    except NotAllowed:
        Game.objects.filter(pk=game.pk).update(deal_at=None, due_at=None)
        post_in_signup_thread(context, gettext_lazy("Too few players have signed up to deal, so the list stays open."))
        private_results.alert_leaders(context)
    else:
        context.game.due_at = start_after_deal(context.schedule, dealt_at)
        context.game.save(update_fields=["due_at"])


def start_after_deal(schedule: Schedule, dealt_at: datetime) -> datetime:
    """When a game starts that is dealt at a set time. The players get a while to read their roles."""
    return schedule.deadline(dealt_at, Pace.GAP)


def _as_planned(game: Game) -> datetime:
    """The time that was set for this, if it happens on time, so that the closer's few seconds move no deadline."""
    now = timezone.now()
    return game.due_at if game.due_at and game.due_at <= now <= game.due_at + clock.PUNCTUAL else now


def confirm_role(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(has_confirmed=True)
