"""Stores a reader's own state: reading positions, followed threads, drafts and bookmarks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import transaction

from forum.markup import clean_text
from forum.models import Bookmark, Notification, Post, Reading, Thread
from forum.sql import execute

if TYPE_CHECKING:
    from forum.users import User

MARK_READ = """
INSERT INTO forum_reading (account_id, thread_id, read_up_to, following, draft, last_form, last_number)
VALUES (%s, %s, %s, FALSE, '', '', 0) ON CONFLICT (account_id, thread_id) DO UPDATE SET read_up_to = excluded.read_up_to
"""
MARK_NOTIFICATIONS_READ = (
    "UPDATE forum_notification SET unread = FALSE WHERE account_id = %s AND unread AND thread_id = %s"
)


def _update_reading(user: User, thread: Thread, **changes: object) -> None:
    Reading.objects.bulk_create(
        [Reading(account=user, thread=thread, **changes)],
        update_conflicts=True,
        unique_fields=["account", "thread"],
        update_fields=list(changes),
    )


def follow(user: User, thread: Thread) -> None:
    _update_reading(user, thread, following=True)


def unfollow(user: User, thread: Thread) -> None:
    _update_reading(user, thread, following=False)


def keep_draft(user: User, thread: Thread, text: str) -> None:
    _update_reading(user, thread, draft=clean_text(text))


@transaction.atomic(savepoint=False)
def mark_read(user: User, thread: Thread, number: int, *, is_notified: bool = True) -> None:
    execute(MARK_READ, user.pk, thread.pk, number)
    if is_notified and number >= thread.post_count:
        settle_notifications(user, thread)


def settle_notifications(user: User, thread: Thread) -> None:
    execute(MARK_NOTIFICATIONS_READ, user.pk, thread.pk)


def mark_notifications_read(notifications: Iterable[Notification]) -> None:
    if unread := [notification.pk for notification in notifications if notification.unread]:
        Notification.objects.filter(pk__in=unread).update(unread=False)


def set_bookmark(user: User, post: Post, *, marked: bool) -> None:
    if marked:
        Bookmark.objects.get_or_create(account=user, post=post)
    else:
        Bookmark.objects.filter(account=user, post=post).delete()
