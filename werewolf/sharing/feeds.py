"""Atom feeds. Whoever asks, they hold only what a visitor can read."""

import re
from collections.abc import Iterable
from datetime import datetime
from html import escape
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from forum import access, markup
from forum.actions.post_text import read_unchecked
from forum.models import Post
from forum.times import with_local_times
from werewolf.accounts.adapter import site_name
from werewolf.accounts.joining import members_only
from werewolf.games.context import visible_games
from werewolf.rulebook import rulebook_for

ENTRIES = 20
LONGEST_SUMMARY = 500
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Entry(NamedTuple):
    title: str
    path: str
    author: str
    summary: str
    at: datetime


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    newest = visible_games(_visitor()).filter(is_practice=False).order_by("-announced_at", "title")[:ENTRIES]
    entries = (
        Entry(game.title, game.get_absolute_url(), site_name(), str(rulebook_for(game).name), game.announced_at)
        for game in newest
    )
    return _feed(request, _("New games"), reverse("sharing:upcoming"), entries)


@require_safe
def board(request: HttpRequest, board_id: str) -> HttpResponse:
    found = access.get_board(_visitor(), board_id)
    threads = access.readable_threads(_visitor()).filter(board=found).order_by("-created_at", "title")[:ENTRIES]
    posts = Post.objects.filter(thread__in=list(threads), number=1, hidden=False).select_related("thread", "author")
    entries = (
        Entry(post.thread.title, post.thread.get_absolute_url(), str(post.author), _summary(post), post.created_at)
        for post in posts.order_by("-created_at", "thread__title")
    )
    return _feed(request, found.name, found.get_absolute_url(), entries)


@require_safe
def thread(request: HttpRequest, thread_id: str) -> HttpResponse:
    found = access.get_thread(_visitor(), thread_id)
    posts = found.posts.filter(hidden=False).select_related("author").order_by("-number")[:ENTRIES]
    entries = (
        Entry(
            f"#{post.number} {post.author}", post.get_absolute_url(), str(post.author), _summary(post), post.created_at
        )
        for post in posts
    )
    return _feed(request, found.title, found.get_absolute_url(), entries)


def _visitor() -> AnonymousUser:
    if members_only.is_on():
        raise Http404
    return AnonymousUser()


def _summary(post: Post) -> str:
    text = markup.plain_text(read_unchecked(post.source)[1], quotes=False, spoilers=False)
    return with_local_times(f"{Truncator(' '.join(text.split())).chars(LONGEST_SUMMARY)} {post.facts}".strip())


def _feed(request: HttpRequest, title: str, path: str, entries: Iterable[Entry]) -> HttpResponse:
    site = settings.SITE_URL.rstrip("/")
    title = NOT_IN_XML.sub("", f"{title} · {site_name()}")
    feed = Atom1Feed(title, site + path, "", language=get_language(), feed_url=site + request.path)
    for entry in entries:
        feed.add_item(
            NOT_IN_XML.sub("", entry.title),
            site + entry.path,
            escape(NOT_IN_XML.sub("", entry.summary)),  # Django marks a summary as HTML.
            author_name=NOT_IN_XML.sub("", entry.author),
            unique_id=site + entry.path,
            pubdate=entry.at,
            updateddate=entry.at,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)
