"""Notifies people of a new post. Its author never learns whom, so nothing here ties an alias to its account."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.db.models import Exists, OuterRef, QuerySet

from forum import blocks
from forum.access import may_arrange
from forum.markup import Document, quoted_posts
from forum.models import Membership, Notification, Persona, Post, Reading, Thread
from forum.names import MOST_NAMED
from forum.notifications import Kind, News, deliver
from forum.sql import prepared

if TYPE_CHECKING:
    from forum.users import User


def notify_about(
    post: Post, document: Document, mentioned: Sequence[Persona], skipped_accounts: Collection[int | None]
) -> None:
    """Notifies of each mention and quote. All else, and all mail, comes once until the person has read the thread."""
    _tell(post, chain(_named(post.thread, document, mentioned), _subscribers(post.thread)), skipped_accounts)


def notify_about_edit(post: Post, document: Document, mentioned: Sequence[Persona]) -> None:
    """Notifies those whom an edit mentions or quotes, unless an earlier version has told them."""
    if named := list(_named(post.thread, document, mentioned)):
        told = Notification.objects.filter(account__in=[account for _kind, account, _first in named])
        told = told.filter(url=post.get_absolute_url(), kind__in=(Kind.QUOTE, Kind.MENTION))
        _tell(post, named, {post.author.account_id, *told.values_list("account", flat=True)})


def _tell(post: Post, people: Iterable[tuple[str, User, bool]], skipped_accounts: Collection[int | None]) -> None:
    thread = post.thread
    news: dict[int, News] = {}
    for kind, account, first in people:
        if account.pk not in skipped_accounts and account.pk not in news:
            subject = f"{post.author} · {thread.title}" if kind in (Kind.QUOTE, Kind.MENTION) else thread.title
            news[account.pk] = News(account, kind, post.get_absolute_url(), subject, thread, by_mail=first)
    if news and not thread.owner and thread.board and thread.board.staff_only:
        news = {pk: each for pk, each in news.items() if may_arrange(each.user)}
    spared = blocks.not_to_notify(post, [pk for pk, each in news.items() if each.kind != Kind.FOLLOWED])
    deliver([each for pk, each in news.items() if pk not in spared])


def _named(thread: Thread, document: Document, mentioned: Sequence[Persona]) -> Iterator[tuple[str, User, bool]]:
    accounts = [persona.account_id for persona in mentioned if persona.account_id]
    for kind, account_ids in ((Kind.QUOTE, _quoted(document)), (Kind.MENTION, accounts)):
        if account_ids:
            waiting = Notification.objects.filter(account=OuterRef("pk"), unread=True, thread=thread, kind=kind)
            for account in _readers(thread).filter(pk__in=account_ids).annotate(first=~Exists(waiting)):
                yield kind, account, account.first


def _subscribers(thread: Thread) -> Iterator[tuple[str, User, bool]]:
    if thread.is_opened_room:
        return
    kind, listeners = (Kind.FOLLOWED, _followers) if thread.kind == Thread.Kind.TOPIC else (Kind.MESSAGE, _members)
    for account in listeners(thread.pk):
        yield kind, account, True


@prepared
def _followers(thread_id: str) -> QuerySet[User]:
    following = Reading.objects.filter(thread=thread_id, following=True)
    return _not_yet_told(thread_id, Kind.FOLLOWED).filter(pk__in=following.values("account"))


def _members(thread_id: str) -> QuerySet[User]:
    members = Membership.objects.filter(thread=thread_id)
    return _not_yet_told(thread_id, Kind.MESSAGE).filter(pk__in=members.values("persona__account"))


def _not_yet_told(thread_id: str, kind: Kind) -> QuerySet[User]:
    waiting = Notification.objects.filter(account=OuterRef("pk"), unread=True, thread=thread_id, kind=kind.value)
    return get_user_model().objects.filter(~Exists(waiting))


def _quoted(document: Document) -> list[int]:
    if not (post_ids := quoted_posts(document)[:MOST_NAMED]):
        return []
    return [pk for pk in Post.objects.filter(pk__in=post_ids).values_list("author__account", flat=True) if pk]


def _readers(thread: Thread) -> QuerySet[User]:
    accounts = get_user_model().objects.all()
    return accounts if thread.board_id else accounts.filter(pk__in=thread.memberships.values("persona__account"))
