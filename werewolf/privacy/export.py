"""A person's own data, as JSON. It holds nothing that he could not see on the site, and no list is ordered by id."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F

from forum.access import readable_posts, readable_threads
from forum.actions.threads import own_persona
from forum.models import Post, Preferences, Reaction, Revision, Thread
from game_core import Answered, GameLog, decode, view
from moderation.record import own_reports, own_sanctions
from werewolf.accounts.models import User
from werewolf.games.models import LogEntry, Player, Watcher
from werewolf.planning.models import SavedSetup
from werewolf.rulebook import Wording

Rows = Iterator[Mapping[str, Any]]
ROWS_AT_ONCE = 500
POST_ORDER = ("created_at", "thread__created_at", "thread__title", "number")


def export_account(user: User) -> Iterator[str]:
    """Yields the file in pieces, with the same few queries however much the account holds."""
    everything = {"account": _account(user), **_forum(user), **_games(user), **_moderation(user)}
    for place, (name, value) in enumerate(everything.items()):
        yield f'{"," if place else "{"}\n"{name}": '
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{',' if number else ''}\n{_json(row)}" for number, row in enumerate(value))
            yield "]"
        else:
            yield _json(value)
    yield "\n}\n"


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)


def _account(user: User) -> dict[str, Any]:
    linked = SocialAccount.objects.filter(user=user).order_by("provider", "uid")
    return {
        "name": user.username,
        "email": user.email,
        "addresses": list(EmailAddress.objects.filter(user=user).order_by("email").values("email", "verified")),
        "language": user.language,
        "time_zone": user.time_zone,
        "registered_at": user.date_joined,
        "last_logged_in_at": user.last_login,
        "two_factor": Authenticator.objects.filter(user=user).exists(),
        "linked_log_ins": list(linked.values("provider", "uid", "extra_data")),
        "administrator": user.is_superuser,
        "moderator": user.is_moderator,
        "leader": user.is_leader,
        "signature": own_persona(user).signature_source,
        "notifications_off": Preferences.objects.filter(account=user).values("not_on_site", "not_by_mail").first(),
        "push_devices": list(user.devices.order_by("created_at", "name").values("name", "created_at", "not_pushed")),
        "blocked": sorted(user.blocks.values_list("blocked__username", flat=True)),
    }


def _forum(user: User) -> dict[str, Any]:
    pictures = user.pictures.defer("webp").order_by("created_at")
    bookmarks = user.bookmarks.filter(post__in=readable_posts(user)).order_by("created_at", "post__number")
    reactions = Reaction.objects.filter(persona__account=user, post__in=readable_posts(user)).order_by("pk")
    readings = user.readings.filter(thread__in=readable_threads(user)).order_by("thread__created_at", "thread__title")
    notifications = user.notifications.order_by("created_at", "kind", "subject")
    return {
        "posts": _posts(user),
        "messages_received": _messages_received(user),
        "pictures": [{"url": settings.SITE_URL + each.get_absolute_url(), "at": each.created_at} for each in pictures],
        "bookmarks": list(bookmarks.values(thread=F("post__thread__title"), number=F("post__number"))),
        "reactions": list(reactions.values("emoji", thread=F("post__thread__title"), number=F("post__number"))),
        "threads_read": list(readings.values("read_up_to", "following", "draft", title=F("thread__title"))),
        "notifications": list(notifications.values("kind", "subject", "unread", at=F("created_at"))),
    }


def _posts(user: User) -> Rows:
    """His posts, also in threads that he has left, but nothing of what has become of those threads."""
    written = Post.objects.filter(author__account=user)
    titles = dict(readable_threads(user).filter(pk__in=written.values("thread")).values_list("pk", "title"))
    earlier = defaultdict(list)
    revisions = Revision.objects.filter(post__in=written).order_by("written_at", "pk")
    for post_id, source in revisions.values_list("post", "source"):
        earlier[post_id].append(source)
    posts = written.order_by(*POST_ORDER).values_list("pk", "thread", "author__name", "created_at", "source")
    for pk, thread_id, name, at, text in posts.iterator(ROWS_AT_ONCE):
        yield {"thread": titles.get(thread_id), "name": name, "at": at, "text": text, "earlier_texts": earlier[pk]}


def _messages_received(user: User) -> Rows:
    received = readable_posts(user).filter(thread__kind=Thread.Kind.CONVERSATION, hidden=False)
    received = received.exclude(author__account=user).order_by(*POST_ORDER)
    messages = received.values(title=F("thread__title"), name=F("author__name"), at=F("created_at"), text=F("source"))
    return messages.iterator(ROWS_AT_ONCE)


def _games(user: User) -> dict[str, Any]:
    by_game = ("game__announced_at", "game__title")
    title = F("game__title")
    players = Player.objects.filter(persona__account=user).select_related("game", "persona")
    watched = Watcher.objects.filter(account=user).order_by(*by_game)
    return {
        "signups": list(user.signups.order_by(*by_game).values("wish", title=title)),
        "games_played": _games_played(list(players.order_by(*by_game, "seated_at"))),
        "games_led": list(user.led_games.order_by("announced_at", "title").values("title")),
        "games_planned": list(user.planned_games.order_by("queued_at", "title").values("title", "note", "starts_on")),
        "games_watched": list(watched.values("is_spectator", "knows_secrets", title=title)),
        "saved_setups": list(SavedSetup.objects.filter(owner=user).order_by("name").values("name", "plan", "stories")),
        "game_notes": list(user.game_notes.order_by(*by_game, "pk").values("seat", "mark", "text", title=title)),
    }


def _games_played(players: list[Player]) -> Rows:
    """Reads all the logs in one query, and past the folds that the process keeps for the running games."""
    held = {player.game_id: player for player in players if player.stage != Player.Stage.REPLACED}
    names: dict[str, dict[int, str]] = defaultdict(dict)
    seated = Player.objects.filter(game__in=held).exclude(stage=Player.Stage.REPLACED)
    for game_id, seat, name in seated.values_list("game", "seat", "persona__name"):
        names[game_id][seat] = name
    known = {}
    records = LogEntry.objects.filter(game__in=held).order_by("game_id", "position").values_list("game", "record")
    for game_id, rows in groupby(records.iterator(ROWS_AT_ONCE), itemgetter(0)):
        log = GameLog().extended([decode(record) for _game_id, record in rows])
        known[held[game_id]] = _known_to(held[game_id], log, Wording(held[game_id].game, names[game_id]))
    for player in players:
        # A replaced player's seat, and what it knows, have gone to another.
        facts = {"replaced": True} if player.stage == Player.Stage.REPLACED else known.get(player, {})
        yield {"title": player.game.title, "name": player.persona.name, "seat": player.seat, **facts}


def _known_to(player: Player, log: GameLog, words: Wording) -> dict[str, Any]:
    seen = view(log, player.seat)
    answers = [
        {"phase": entry.phase, "ask": event.ask, "targets": words.targets(event)}
        for entry in seen.entries
        if isinstance(event := entry.event, Answered) and event.seat == player.seat and not entry.retracted
    ]
    return {"role": seen.role, "answers": answers}


def _moderation(user: User) -> dict[str, Any]:
    sanctions = own_sanctions(user)
    appeal = {"plea": F("appeal__plea"), "verdict": F("appeal__verdict"), "answer": F("appeal__answer")}
    return {
        "sanctions": list(sanctions.values("kind", "reason", "given_at", "expires_at", "lifted_at", **appeal)),
        "reports_made": [asdict(report) for report in own_reports(user)],
    }
