"""Loads a thread with one reader's state in it, in one query on a board and two elsewhere."""

from dataclasses import dataclass

from django.db.models import Exists, F, FilteredRelation, Q, QuerySet
from django.http import Http404

from forum.access import Reader, checked_id, require_reader
from forum.models import Notification, Persona, Thread
from forum.pages.lists import known_posts
from forum.sql import prepared

IN_SIGHT = 2  # So many posts above the one that a link opens count as seen with it.


@dataclass
class Visit:
    thread: Thread
    members: list[Persona]
    read_up_to: int  # When the visit began.
    following: bool
    draft: str
    is_notified: bool  # A notification waits that reading the thread would mark as read.
    unread: int  # What the visit leaves unread.

    def skips_to(self, number: int) -> bool:
        """Says whether opening the thread at this post passes over unread ones."""
        return self.thread.kind == Thread.Kind.TOPIC and self.unread > 0 and number - IN_SIGHT > self.read_up_to + 1


def visit_thread(user: Reader, thread_id: str) -> Visit:
    thread = next(iter(_thread(user.pk, checked_id(thread_id))), None)
    if thread is None:
        raise Http404
    members = []
    if thread.board_id:
        require_reader(user, thread)
    else:
        members = list(_members(thread_id))
        if not user.is_authenticated or all(member.account_id != user.pk for member in members):
            raise Http404
    row = vars(thread)
    read_up_to = row["read_up_to"] or 0
    unread = thread.post_count - (row["known"] or 0) if user.is_authenticated else 0
    return Visit(thread, members, read_up_to, bool(row["following"]), row["draft"] or "", row["is_notified"], unread)


@prepared
def _thread(account_id: int | None, thread_id: str) -> QuerySet[Thread]:
    own = FilteredRelation("readings", condition=Q(readings__account=account_id))
    threads = Thread.objects.filter(pk=thread_id).select_related("board").annotate(own=own)
    waiting = Notification.objects.filter(account=account_id, unread=True, thread=thread_id)
    threads = threads.annotate(is_notified=Exists(waiting), known=known_posts("own"))
    return threads.annotate(read_up_to=F("own__read_up_to"), following=F("own__following"), draft=F("own__draft"))


def _members(thread_id: str) -> QuerySet[Persona]:
    return Persona.objects.filter(memberships__thread=thread_id).order_by("name")
