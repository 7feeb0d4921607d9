"""Hides a topic, puts it back or deletes it, and cancels the game whose sign-up it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext_lazy

from forum.actions.threads import lock
from forum.models import Board, Notification, Thread
from forum.policy import NotAllowed
from moderation.models import HiddenThread, LogEntry, Sanction, Seal
from moderation.secrets import secrets

if TYPE_CHECKING:
    from forum.users import User


FOR_GAMES = gettext_lazy(
    "A game's thread can be hidden only if the game was cancelled before the deal, and it cannot be deleted."
)


def why_not_to_hide(thread: Thread) -> str:
    return str(FOR_GAMES) if thread.owner and not secrets().was_called_off(thread) else ""


@transaction.atomic
def cancel_game(moderator: User, thread: Thread, reason: str) -> None:
    secrets().call_off(thread, reason)
    _log(LogEntry.Deed.CANCEL, moderator, thread, reason)


@transaction.atomic
def hide_thread(moderator: User, thread: Thread, reason: str) -> None:
    if refusal := why_not_to_hide(thread):
        raise NotAllowed(refusal)
    if take_off_board(thread):
        _log(LogEntry.Deed.HIDE, moderator, thread, reason)


def take_off_board(thread: Thread, sanction: Sanction | None = None) -> bool:
    """Hides a topic, or gives False if it was hidden before. The caller holds the transaction."""
    lock(thread)
    if not Thread.objects.filter(pk=thread.pk, board__isnull=False).update(board=None):
        return False
    HiddenThread.objects.create(thread=thread, board=thread.board, sanction=sanction)
    Notification.objects.filter(thread=thread).delete()  # They hold its title.
    return True


@transaction.atomic
def show_thread(moderator: User, hidden: HiddenThread, board: Board) -> None:
    thread = hidden.thread
    if put_back(hidden, board):
        _log(LogEntry.Deed.SHOW, moderator, thread, board.name)


def put_back(hidden: HiddenThread, board: Board) -> bool:
    was_hidden = HiddenThread.objects.filter(pk=hidden.pk, is_deleted=False).delete()[0]
    return bool(was_hidden and Thread.objects.filter(pk=hidden.pk).update(board=board))


@transaction.atomic
def delete_thread(moderator: User, hidden: HiddenThread) -> None:
    """Deletes a hidden topic with its posts, pictures and reports. What was given for them stays on the record."""
    thread = hidden.thread
    if thread.owner:
        raise NotAllowed(str(FOR_GAMES))
    _log(LogEntry.Deed.DELETE, moderator, thread, "")
    HiddenThread.objects.filter(pk=hidden.pk).update(is_deleted=True)
    purge_deleted_threads()


@transaction.atomic
def purge_deleted_threads() -> None:
    """Erases the deleted topics. One with a report from a running game waits, unseen: a refusal would betray it."""
    sealed = Seal.objects.values("report__post__thread")
    doomed = HiddenThread.objects.filter(is_deleted=True).exclude(thread__in=sealed).values_list("thread", flat=True)
    for thread in Thread.objects.filter(pk__in=list(doomed)):
        LogEntry.objects.filter(report__post__thread=thread).update(report=None)
        thread.delete()


def _log(deed: str, moderator: User, thread: Thread, detail: str) -> None:
    LogEntry.objects.create(deed=deed, moderator=moderator, note=f"{thread.title}\n{detail}".strip())
