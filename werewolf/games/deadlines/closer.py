"""Closes the steps that are due, by polling `Game.due_at`. Any number of closers may run at once."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone, translation

from forum.notifications import Kind, notify_all
from forum.sql import prepared
from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock, holds
from werewolf.games.dealing import starting
from werewolf.games.models import Game
from werewolf.games.results import private_results, progress, stories
from werewolf.operations.outages import Availability, availability

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=30)


def close_due_phases(overdue: timedelta = timedelta(0)) -> None:
    """Moves on every game whose time has come. Each is claimed and resolved in one transaction."""
    now = timezone.now()
    due = Game.objects.filter(Q(retry_at=None) | Q(retry_at__lte=now), due_at__lte=now - overdue)
    game_ids = list(due.order_by("due_at", "announced_at").values_list("pk", flat=True))
    if not game_ids:
        return
    site = availability()
    for game_id in game_ids:
        try:
            _move_on(game_id, now, site)
        except (OperationalError, InterfaceError):
            raise  # The database is at fault, not this game.
        except Exception:
            logger.exception("Game %s could not be moved on", game_id)
            _postpone(game_id)


@transaction.atomic
def _move_on(game_id: str, now: datetime, site: Availability) -> None:
    # A game that someone else holds is his to close, or ours on the next tick.
    game = next(iter(_claim(game_id, now)), None)
    if game is None:
        return
    context = GameContext(game)
    if _awaits_queued_requests(context, site):
        return
    with translation.override(game.language):
        if game.status == Game.Status.SIGNUP:
            starting.deal_on_time(context)
        elif game.status == Game.Status.DEALT:
            starting.start(game_id)
        else:
            _end_step(context, site)
    if game.failing_since:
        Game.objects.filter(pk=game_id).update(failing_since=None, retry_at=None)


@prepared
def _claim(game_id: str, now: datetime) -> QuerySet[Game]:
    due = Game.objects.filter(pk=game_id, due_at__lte=now).select_related("narrator")
    return due.select_for_update(no_key=True, skip_locked=True, of=["self"])


def _awaits_queued_requests(context: GameContext, site: Availability) -> bool:
    """Says whether an answer or a sign-up that came in time may still be waiting in some web process.

    Later requests do not count, so nobody can keep a step open by sending more. One that is stuck ends in a hold.
    """
    game = context.game
    assert game.due_at
    if game.status == Game.Status.SIGNUP:
        return not site.has_settled(game.due_at)
    if game.status != Game.Status.RUNNING or game.clock != Game.Clock.TICKING or not holds.asks_anything(context):
        return False
    return not site.has_settled(game.due_at - clock.SETTLING) and not holds.is_overdue(context)


def _end_step(context: GameContext, site: Availability) -> None:
    game = context.game
    if game.clock == Game.Clock.HELD and not game.was_extended:
        game.was_extended = True
        holds.extend(context)
    elif game.clock == Game.Clock.TICKING and holds.needs_holding(context, site):
        holds.hold(context)
    elif game.clock == Game.Clock.TICKING and game.story_wait_minutes and stories.is_story_missing(context):
        until = timezone.now() + timedelta(minutes=game.story_wait_minutes)
        clock.stop_clock(context, Game.Clock.AWAITING_STORY, until=until)
        private_results.alert_leaders(context)
    else:
        progress.close_step(context)


@transaction.atomic
def _postpone(game_id: str) -> None:
    """Tries again soon, and tells the leaders and the administrators the first time."""
    games, now = Game.objects.filter(pk=game_id), timezone.now()
    games.update(retry_at=now + RETRY_AFTER)
    if games.filter(failing_since=None).update(failing_since=now):
        game = games.get()
        people = User.objects.filter(Q(led_games=game) | Q(is_superuser=True)).distinct()
        notify_all(people, Kind.MODERATION, url=reverse("games:trouble", args=[game_id]), subject=game.title)
