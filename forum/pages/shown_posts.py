"""Loads the posts of one page, each with its author and whether the reader has bookmarked it, in one query."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, QuerySet

from forum.access import Reader
from forum.models import Bookmark, Post, Thread
from forum.sql import prepared


def posts_between(user: Reader, thread: Thread, first: int, last: int) -> list[Post]:
    return _in(thread, _between(user.pk, thread.pk, first, last))


def posts_numbered(user: Reader, thread: Thread, numbers: Sequence[int]) -> list[Post]:
    return _in(thread, list(_posts(user.pk, thread.pk).filter(number__in=numbers)))


@prepared
def _between(account_id: int | None, thread_id: str, first: int, last: int) -> QuerySet[Post]:
    return _posts(account_id, thread_id).filter(number__gte=first, number__lte=last)


def _posts(account_id: int | None, thread_id: str) -> QuerySet[Post]:
    bookmarked = Exists(Bookmark.objects.filter(post=OuterRef("pk"), account=account_id))
    posts = Post.objects.filter(thread=thread_id).annotate(bookmarked=bookmarked)
    return posts.select_related("author").order_by("number")


def _in(thread: Thread, posts: list[Post]) -> list[Post]:
    for post in posts:
        post._state.fields_cache["thread"] = thread
    return posts
