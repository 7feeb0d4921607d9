"""Who hears of a new post. Its author never learns who did, so nothing here can tie an alias to its account."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.db.models import Exists, OuterRef, QuerySet

from forum.markup import Document, fold, mentions, plain_text, quoted_posts
from forum.models import Notification, Post, Reading, Thread
from forum.names import addressable
from forum.notifications import Kind, News, deliver

if TYPE_CHECKING:
    from werewolf.accounts.models import User

MOST_NAMED = 40


def tell_of(post: Post, document: Document, writer: User | None) -> None:
    """A person hears of a thread once for each reason, and then not again until he has read it."""
    thread = post.thread
    news: dict[int, News] = {}

    def add(kind: str, accounts: QuerySet[User], url: str, subject: str) -> None:
        waiting = Notification.objects.filter(account=OuterRef("pk"), unread=True, thread=thread, kind=kind)
        for account in accounts.filter(~Exists(waiting)):
            if account != writer:
                news.setdefault(account.pk, News(account, kind, url, subject, thread))

    readers = _readers(thread)
    by_whom = f"{post.author} · {thread.title}"
    if quoted := quoted_posts(document)[:MOST_NAMED]:
        authors = Post.objects.filter(pk__in=quoted).values("author__account")
        add(Kind.QUOTE, readers.filter(pk__in=authors), post.get_absolute_url(), by_whom)
    if mentioned := _mentioned(thread, document):
        add(Kind.MENTION, readers.filter(pk__in=mentioned), post.get_absolute_url(), by_whom)
    if thread.kind == Thread.Kind.TOPIC:
        followers = Reading.objects.filter(thread=thread, following=True).values("account")
        add(Kind.FOLLOWED, readers.filter(pk__in=followers), post.get_absolute_url(), thread.title)
    elif thread.board_id is None:
        add(Kind.MESSAGE, readers, post.get_absolute_url(), thread.title)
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
