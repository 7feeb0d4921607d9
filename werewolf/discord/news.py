"""Finds what a channel has yet to hear, in what a visitor can read. No game calls this, so no game waits for it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from forum.models import Board, Post
from forum.times import stored_time
from game_core import Pace
from werewolf.accounts.joining.models import Admission
from werewolf.discord.models import AllowedBoard, Announcement, Webhook
from werewolf.discord.wording import message
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.rulebook import rulebook_for

NEWS_FOR = timedelta(days=1)
DEADLINE_LEAD = timedelta(hours=1)


class Item(NamedTuple):
    key: str
    lines: list[str]
    path: str
    stale_at: datetime


def public_boards() -> QuerySet[Board]:
    if Admission.current().members_only:
        return Board.objects.none()
    return Board.objects.filter(members_only=False, staff_only=False)


def announced_games() -> QuerySet[Game]:
    """The games of which Discord may hear."""
    boards = Q(signup_thread__board__in=public_boards()) | Q(
        signup_thread__board__in=AllowedBoard.objects.values("board")
    )
    return Game.objects.filter(boards, is_practice=False)


def collect() -> None:
    for webhook in Webhook.objects.filter(is_refused=False):
        since = max(webhook.created_at, timezone.now() - NEWS_FOR)
        games = announced_games().filter(Q(ended_at=None) | Q(ended_at__gte=since)).order_by("announced_at")
        known = set(webhook.announcements.values_list("key", flat=True))
        for game in games.filter(pk=webhook.game_id) if webhook.game_id else games:
            with translation.override(game.language):
                new = [item for item in _items(game, since, webhook) if item.key not in known]
            rows = [
                Announcement(
                    webhook=webhook,
                    game=game,
                    key=item.key,
                    content=message(game.title, item.lines, item.path),
                    stale_at=item.stale_at,
                )
                for item in new
            ]
            Announcement.objects.bulk_create(rows, ignore_conflicts=True)


def _items(game: Game, since: datetime, webhook: Webhook) -> Iterator[Item]:
    path = game.get_absolute_url()
    # A game's own channel can only be set once its sign-up is open.
    opened = webhook.created_at if webhook.game_id else game.announced_at
    if game.status == Game.Status.SIGNUP and opened >= since:
        lines = [_("The sign-up is open."), str(rulebook_for(game).name)]
        yield Item(f"sign-up {game.pk}", lines, path, opened + NEWS_FOR)
    if game.thread_id:
        yield from _results(game, since)
    if game.ended_at:
        end = _("This game was cancelled.") if game.status == Game.Status.CANCELLED else _("This game is over.")
        yield Item(f"end {game.pk}", [end], path, game.ended_at + NEWS_FOR)
    elif game.deadline and _is_near(game, game.deadline):
        lines = [f"{_('A deadline is near')}: {stored_time(game.deadline)}"]
        yield Item(f"deadline {game.pk} {game.deadline.timestamp()}", lines, path, game.deadline)


def _results(game: Game, since: datetime) -> Iterator[Item]:
    """The facts that the narrator has posted in the game thread, which come from public records alone."""
    posts = Post.objects.filter(thread=game.thread_id, created_at__gte=since, hidden=False)
    posts = posts.exclude(facts="").exclude(style=Post.Style.PLAIN)
    for post in posts.order_by("number").defer("html"):
        heading = [post.source] if post.style == Post.Style.NOTICE else []
        yield Item(post.pk, heading + post.facts.splitlines(), post.get_absolute_url(), post.created_at + NEWS_FOR)


def _is_near(game: Game, deadline: datetime) -> bool:
    lead = min(DEADLINE_LEAD, (deadline - game.opens_at) / 4) if game.opens_at else DEADLINE_LEAD
    if game.clock != Game.Clock.TICKING or not deadline - lead <= timezone.now() < deadline:
        return False
    return GameContext(game).view().step.pace is not Pace.GAP
