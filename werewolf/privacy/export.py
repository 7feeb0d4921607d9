"""A person's own data, as JSON. It holds nothing that he could not see on the site, and no list is ordered by id."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Prefetch

from forum.access import readable_posts, readable_threads
from forum.actions.threads import own_persona
from forum.models import Post, Preferences, Revision, Thread
from game_core import Answered
from moderation.record import own_reports, own_sanctions
from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.games.models import Player, Watcher
from werewolf.planning.models import SavedSetup

Rows = list[Mapping[str, Any]]
POST_ORDER = ("created_at", "thread__created_at", "thread__title", "number")


def export_account(user: User) -> str:
    everything = {"account": _account(user), **_forum(user), **_games(user), **_moderation(user)}
    return json.dumps(everything, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)


def _account(user: User) -> dict[str, Any]:
    return {
        "name": user.username,
        "email": user.email,
        "addresses": list(EmailAddress.objects.filter(user=user).order_by("email").values("email", "verified")),
        "language": user.language,
        "time_zone": user.time_zone,
        "registered_at": user.date_joined,
        "last_logged_in_at": user.last_login,
        "two_factor": Authenticator.objects.filter(user=user).exists(),
        "administrator": user.is_superuser,
        "moderator": user.is_moderator,
        "leader": user.is_leader,
        "signature": own_persona(user).signature_source,
        "notifications_off": Preferences.objects.filter(account=user).values("not_on_site", "not_by_mail").first(),
        "blocked": sorted(user.blocks.values_list("blocked__username", flat=True)),
    }


def _forum(user: User) -> dict[str, Any]:
    pictures = user.pictures.defer("webp").order_by("created_at")
    bookmarks = user.bookmarks.filter(post__in=readable_posts(user)).order_by("created_at", "post__number")
    readings = user.readings.filter(thread__in=readable_threads(user)).order_by("thread__created_at", "thread__title")
    notifications = user.notifications.order_by("created_at", "kind", "subject")
    return {
        "posts": _posts(user),
        "messages_received": _messages_received(user),
        "pictures": [{"url": settings.SITE_URL + each.get_absolute_url(), "at": each.created_at} for each in pictures],
        "bookmarks": list(bookmarks.values(thread=F("post__thread__title"), number=F("post__number"))),
        "threads_read": list(readings.values("read_up_to", "following", "draft", title=F("thread__title"))),
        "notifications": list(notifications.values("kind", "subject", "unread", at=F("created_at"))),
    }


def _posts(user: User) -> Rows:
    """His posts, also in threads that he has left, but nothing of what has become of those threads."""
    written = Post.objects.filter(author__account=user)
    titles = dict(readable_threads(user).filter(pk__in=written.values("thread")).values_list("pk", "title"))
    revisions = Prefetch("revisions", Revision.objects.order_by("written_at", "pk"))
    posts = written.select_related("author").defer("html").prefetch_related(revisions).order_by(*POST_ORDER)
    return [
        {
            "thread": titles.get(post.thread_id),
            "name": post.author.name,
            "at": post.created_at,
            "text": post.source,
            "earlier_texts": [revision.source for revision in post.revisions.all()],
        }
        for post in posts.iterator(chunk_size=500)
    ]


def _messages_received(user: User) -> Rows:
    received = readable_posts(user).filter(thread__kind=Thread.Kind.CONVERSATION, hidden=False)
    received = received.exclude(author__account=user).order_by(*POST_ORDER)
    return list(received.values(title=F("thread__title"), name=F("author__name"), at=F("created_at"), text=F("source")))


def _games(user: User) -> dict[str, Any]:
    by_game = ("game__announced_at", "game__title")
    title = F("game__title")
    players = Player.objects.filter(persona__account=user).select_related("game", "persona")
    watched = Watcher.objects.filter(account=user).order_by(*by_game)
    return {
        "signups": list(user.signups.order_by(*by_game).values("wish", title=title)),
        "games_played": [_game_played(player) for player in players.order_by(*by_game, "seated_at")],
        "games_led": list(user.led_games.order_by("announced_at", "title").values("title")),
        "games_watched": list(watched.values("is_spectator", "knows_secrets", title=title)),
        "saved_setups": list(SavedSetup.objects.filter(owner=user).order_by("name").values("name", "plan", "stories")),
        "game_notes": list(user.game_notes.order_by(*by_game, "pk").values("seat", "mark", "text", title=title)),
    }


def _game_played(player: Player) -> dict[str, Any]:
    seat = {"title": player.game.title, "name": player.persona.name, "seat": player.seat}
    if player.stage == Player.Stage.REPLACED:  # The seat and what it knows have gone to another.
        return seat | {"replaced": True}
    context = GameContext(player.game)
    view, words = context.view(player.seat), context.words
    answers = [
        {"phase": entry.phase, "ask": event.ask, "targets": words.targets(event)}
        for entry in view.entries
        if isinstance(event := entry.event, Answered) and event.seat == player.seat and not entry.retracted
    ]
    return seat | {"role": view.role, "answers": answers}


def _moderation(user: User) -> dict[str, Any]:
    sanctions = own_sanctions(user)
    appeal = {"plea": F("appeal__plea"), "verdict": F("appeal__verdict"), "answer": F("appeal__answer")}
    return {
        "sanctions": list(sanctions.values("kind", "reason", "given_at", "expires_at", "lifted_at", **appeal)),
        "reports_made": [asdict(report) for report in own_reports(user)],
    }
