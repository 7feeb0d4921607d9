"""Loads the posts of one page, each with its author and the reader's bookmark and reaction, in one query."""

from collections.abc import Sequence

from django.db.models import Case, Exists, OuterRef, QuerySet, Subquery, When

from forum.access import Reader
from forum.models import Bookmark, Post, Reaction, Thread
from forum.sql import prepared

MOST_CHANGED = 100


def posts_between(user: Reader, thread: Thread, first: int, last: int) -> list[Post]:
    return _in(thread, _between(user.pk, thread.pk, first, last))


def posts_numbered(user: Reader, thread: Thread, numbers: Sequence[int]) -> list[Post]:
    return _in(thread, list(_posts(user.pk, thread.pk).filter(number__in=numbers)))


def posts_changed(user: Reader, thread: Thread, since: int, first: int, last: int) -> list[Post]:
    """Returns the posts in a range that have changed since the thread's `changes` stood at `since`."""
    if since >= thread.changes:
        return []
    changed = _posts(user.pk, thread.pk).filter(number__range=(first, last), last_change__gt=since)
    return _in(thread, list(changed.order_by("-last_change")[:MOST_CHANGED]))


@prepared
def _between(account_id: int | None, thread_id: str, first: int, last: int) -> QuerySet[Post]:
    return _posts(account_id, thread_id).filter(number__gte=first, number__lte=last)


def _posts(account_id: int | None, thread_id: str) -> QuerySet[Post]:
    bookmarked = Exists(Bookmark.objects.filter(post=OuterRef("pk"), account=account_id))
    signed = Reaction.objects.filter(post=OuterRef("pk"), persona__account__isnull=False)
    own = signed.filter(persona__account=account_id).order_by("-pk").values("emoji")
    own_reaction = Case(When(reaction_counts__gt="", then=Subquery(own[:1])))
    posts = Post.objects.filter(thread=thread_id).annotate(bookmarked=bookmarked, own_reaction=own_reaction)
    return posts.select_related("author").order_by("number")


def _in(thread: Thread, posts: list[Post]) -> list[Post]:
    for post in posts:
        post._state.fields_cache["thread"] = thread
    return posts
