"""What a reader keeps for himself: how far he has read, what he follows, his drafts and his bookmarks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import transaction

from forum.markup import clean_text
from forum.models import Bookmark, Notification, Post, Reading, Thread

if TYPE_CHECKING:
    from werewolf.accounts.models import User


def note(user: User, thread: Thread, **changes: object) -> None:
    Reading.objects.bulk_create(
        [Reading(account=user, thread=thread, **changes)],
        update_conflicts=True,
        unique_fields=["account", "thread"],
        update_fields=list(changes),
    )


def follow(user: User, thread: Thread) -> None:
    note(user, thread, following=True)


def unfollow(user: User, thread: Thread) -> None:
    note(user, thread, following=False)


def keep_draft(user: User, thread: Thread, text: str) -> None:
    note(user, thread, draft=clean_text(text))


@transaction.atomic(savepoint=False)
def mark_read(user: User, thread: Thread, number: int) -> None:
    note(user, thread, read_up_to=number)
    if number >= thread.post_count:
        Notification.objects.filter(account=user, unread=True, thread=thread).update(unread=False)


def settle(notifications: Iterable[Notification]) -> None:
    if unread := [notification.pk for notification in notifications if notification.unread]:
        Notification.objects.filter(pk__in=unread).update(unread=False)


def set_bookmark(user: User, post: Post, *, marked: bool) -> None:
    if marked:
        Bookmark.objects.get_or_create(account=user, post=post)
    else:
        Bookmark.objects.filter(account=user, post=post).delete()
