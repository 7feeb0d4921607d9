"""Decides who may read a thread, a post or a picture. Every read starts here; missing and forbidden are one 404."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from django.db import connection
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from forum.ids import is_id
from forum.models import Board, Membership, Picture, Post, Thread
from forum.sql import first_row

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser

    from forum.users import User

Reader: TypeAlias = "User | AnonymousUser"

# `may_read` for the poll of every open page.
POST_COUNT = """
SELECT t.post_count, t.changes FROM forum_thread t LEFT JOIN forum_board b ON b.id = t.board_id
 WHERE t.id = %s AND (
       (b.id IS NOT NULL AND (%s OR NOT b.members_only) AND (%s OR NOT b.staff_only))
    OR EXISTS (SELECT 1 FROM forum_membership m JOIN forum_persona p ON p.id = m.persona_id
                WHERE m.thread_id = t.id AND p.account_id = %s))
"""


def readable_boards(user: Reader) -> QuerySet[Board]:
    return Board.objects.filter(**dict.fromkeys(_closed_by(user), False))


def _closed_by(user: Reader) -> tuple[str, ...]:
    """Returns the settings of a board that keep this reader out."""
    if not user.is_authenticated:
        return ("members_only", "staff_only")
    return () if may_arrange(user) else ("staff_only",)


def may_read(user: Reader, through: str = "", *, for_many_rows: bool = False) -> Q:
    """Returns the condition on a thread, or on what reaches one `through` a path such as "post__thread__"."""
    on_a_board = Q(**{f"{through}board__{setting}": False for setting in _closed_by(user) or ("isnull",)})
    if not user.is_authenticated:
        return on_a_board
    joined = Membership.objects.filter(persona__account=user).values_list("thread", flat=True)
    # PostgreSQL prices a subquery anew for each row, and would rather read every post than walk the newest.
    ids = list(joined) if for_many_rows and connection.vendor == "postgresql" else joined
    return on_a_board | Q(**{f"{through}id__in": ids})


def readable_threads(user: Reader) -> QuerySet[Thread]:
    return Thread.objects.filter(may_read(user))


def readable_posts(user: Reader) -> QuerySet[Post]:
    """Returns the posts that the user may read. Hidden posts are among them, and their `source` must not be shown."""
    return Post.objects.filter(may_read(user, "thread__", for_many_rows=True))


def readable_counts(user: Reader, thread_id: str) -> tuple[int, ...] | None:
    """Returns a thread's number of posts and of changes to them."""
    return first_row(POST_COUNT, checked_id(thread_id), user.is_authenticated, may_arrange(user), user.pk)


def get_board(user: Reader, board_id: str) -> Board:
    return get_object_or_404(readable_boards(user), pk=checked_id(board_id))


def get_thread(user: Reader, thread_id: str) -> Thread:
    thread = get_object_or_404(Thread.objects.select_related("board"), pk=checked_id(thread_id))
    require_reader(user, thread)
    return thread


def get_post(user: Reader, post_id: str) -> Post:
    post = get_object_or_404(Post.objects.select_related("thread__board", "author"), pk=checked_id(post_id))
    require_reader(user, post.thread)
    return post


def get_picture(user: Reader, picture_id: str) -> Picture:
    picture = get_object_or_404(
        Picture.objects.select_related("thread__board"), pk=checked_id(picture_id), hidden=False
    )
    if picture.thread:
        require_reader(user, picture.thread)
    elif not picture.on_profile and not (user.is_authenticated and picture.owner_id == user.pk):
        raise Http404
    return picture


def require_reader(user: Reader, thread: Thread) -> None:
    """Raises 404 unless the user may read this thread. On a board that takes no query."""
    if thread.board:
        allowed = not any(getattr(thread.board, setting) for setting in _closed_by(user))
    else:
        allowed = user.is_authenticated and thread.memberships.filter(persona__account=user).exists()
    if not allowed:
        raise Http404


def checked_id(candidate: str) -> str:
    """Returns the id, or raises 404 for a malformed one, such as one with a NUL."""
    if not is_id(candidate):
        raise Http404
    return candidate


def may_arrange(user: Reader) -> bool:
    """Says whether the user is staff, who arrange topics, post in locked ones and read every board."""
    return user.is_authenticated and (user.is_moderator or user.is_superuser)


def is_staff(through: str) -> Q:
    """Returns `may_arrange` as a condition on what reaches an account `through` a path such as "account__"."""
    return Q(**{f"{through}is_moderator": True}) | Q(**{f"{through}is_superuser": True})
