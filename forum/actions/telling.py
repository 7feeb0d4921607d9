"""Who hears of a new post. Its author never learns who did, so nothing here can tie an alias to its account."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.db.models import Exists, OuterRef, QuerySet

from forum.markup import Document, fold, mentions, plain_text, quoted_posts
from forum.models import Notification, Post, Thread
from forum.names import addressable
from forum.notifications import Kind, News, deliver

if TYPE_CHECKING:
    from werewolf.accounts.models import User

MOST_NAMED = 40


def tell_of(post: Post, document: Document, untold: Collection[int | None]) -> None:
    """Each mention and quote is listed. All else, and all mail, comes once until the person has read the thread."""
    thread = post.thread
    news: dict[int, News] = {}

    def add(kind: str, accounts: QuerySet[User]) -> None:
        waiting = Exists(Notification.objects.filter(account=OuterRef("pk"), unread=True, thread=thread, kind=kind))
        personal = kind in (Kind.QUOTE, Kind.MENTION)
        subject = f"{post.author} · {thread.title}" if personal else thread.title
        for account in accounts.annotate(waiting=waiting) if personal else accounts.filter(~waiting):
            if account.pk not in untold:
                first = not getattr(account, "waiting", False)
                news.setdefault(account.pk, News(account, kind, post.get_absolute_url(), subject, thread, first))

    readers = _readers(thread)
    if quoted := quoted_posts(document)[:MOST_NAMED]:
        add(Kind.QUOTE, readers.filter(pk__in=Post.objects.filter(pk__in=quoted).values("author__account")))
    if mentioned := _mentioned(thread, document):
        add(Kind.MENTION, readers.filter(pk__in=mentioned))
    if thread.kind == Thread.Kind.TOPIC:
        add(Kind.FOLLOWED, readers.filter(readings__thread=thread, readings__following=True))
    elif thread.board_id is None:
        add(Kind.MESSAGE, readers)
    deliver(list(news.values()))


def _readers(thread: Thread) -> QuerySet[User]:
    accounts = get_user_model().objects.all()
    return accounts if thread.board_id else accounts.filter(pk__in=thread.memberships.values("persona__account"))


def _mentioned(thread: Thread, document: Document) -> list[int]:
    typed = {fold(name) for name in mentions(document)[:MOST_NAMED]}
    if not typed:
        return []
    text = fold(plain_text(document, quotes=False))
    people = [(fold(name), account) for name, account in addressable(thread).values_list("name", "account")]
    accounts = []
    for start in typed:
        # "@Jan de Vries" means Jan de Vries if there is one, and otherwise Jan.
        longer = [account for name, account in people if name.startswith(f"{start} ") and f"@{name}" in text]
        accounts += longer or [account for name, account in people if name == start]
    return [account for account in accounts if account]
