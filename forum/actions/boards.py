from __future__ import annotations

from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Max, ProtectedError, QuerySet, Value
from django.db.models.functions import Left, Replace
from django.utils.translation import gettext as _

from forum import rates
from forum.access import is_staff, may_arrange
from forum.actions.editing import check_edit, rewrite
from forum.actions.post_text import read_unchecked
from forum.actions.threads import lock
from forum.models import Board, Notification, Thread
from forum.policy import NotAllowed, policies

if TYPE_CHECKING:
    from forum.users import User


def first_board() -> Board:
    """Returns the topmost board for members. A site that has none gets one, named in the active language."""
    return Board.objects.filter(staff_only=False).first() or Board.objects.create(
        name=_("The village square"), description=_("Games, and talk about them.")
    )


def save_board(board: Board) -> None:
    if board.staff_only and Thread.objects.filter(board=board.pk).exclude(owner="").exists():
        raise NotAllowed(_("A board for staff cannot hold games: their players could not read them."))
    if board._state.adding:
        board.position = (Board.objects.aggregate(last=Max("position"))["last"] or 0) + 1
    board.save()
    _withdraw_staff_notifications(board.threads.all())


@transaction.atomic
def shift_board(board: Board, places: int) -> None:
    boards = list(Board.objects.select_for_update())
    place = boards.index(board)
    boards.insert(max(0, place + places), boards.pop(place))
    for position, each in enumerate(boards):
        each.position = position
    Board.objects.bulk_update(boards, ["position"])


@transaction.atomic
def delete_board(board: Board) -> None:
    try:
        board.delete()
    except ProtectedError as error:
        raise NotAllowed(_("Only an empty board can be deleted. Move its threads first.")) from error


@transaction.atomic
def arrange(user: User, thread: Thread, change: str, board: Board | None = None) -> None:
    """Carries out a moderator's "pin", "unpin", "lock", "unlock" or "move" of a topic."""
    _check_arranging(user, thread, change)
    if board and board.staff_only and thread.owner:
        raise NotAllowed(_("A board for staff cannot hold games: their players could not read them."))
    lock(thread)
    detail = f"{thread.board} → {board}" if change == "move" else ""
    if change == "move":
        if thread.owner:
            # Rooms that were opened along with this thread must stay as readable as it is, and no more.
            Thread.objects.filter(owner=thread.owner, kind=Thread.Kind.ROOM, board=thread.board).update(board=board)
        thread.board = board
    elif change in ("pin", "unpin"):
        thread.pinned = change == "pin"
    else:
        thread.locked = change == "lock"
    thread.save(update_fields=["board", "pinned", "locked"])
    _withdraw_staff_notifications(Thread.objects.filter(pk=thread.pk))
    for policy in policies():
        policy.arranged(user, thread, change, detail)


@transaction.atomic
def why_not_arranged(user: User, thread: Thread, change: str) -> str:
    """Says why a policy would refuse this change, so that it need not be offered."""
    try:
        _check_arranging(user, thread, change)
    except NotAllowed as refusal:
        return str(refusal)
    return ""


def _check_arranging(user: User, thread: Thread, change: str) -> None:
    for policy in policies():
        policy.check_arranging(user, thread, change)


@transaction.atomic
def rename(user: User, thread: Thread, title: str) -> None:
    """Gives a topic another title, for a moderator or for its author."""
    first = thread.posts.select_related("author").filter(number=1).first()
    if may_arrange(user):
        for policy in policies():
            policy.check_arranging(user, thread, "rename")
    elif first is None or thread.owner:
        raise NotAllowed(_("You cannot edit this post."))
    else:
        check_edit(user, first, read_unchecked(first.source)[1])
        check_title_is_free(thread)
        rates.spend(user, "post")
    old = thread.title
    if title == old:
        return
    set_title(thread, title, fixed=first is None or first.author.account_id != user.pk)
    if may_arrange(user):
        for policy in policies():
            policy.arranged(user, thread, "rename", old)


def set_title(thread: Thread, title: str, *, fixed: bool) -> None:
    """Changes a title wherever it is kept. The caller holds the transaction."""
    old, thread.title = thread.title, title
    thread.title_fixed |= fixed
    thread.save(update_fields=["title", "title_fixed"])
    _withdraw_staff_notifications(Thread.objects.filter(pk=thread.pk))  # Of someone who was staff when they came.
    Notification.objects.filter(thread=thread).update(subject=Left(Replace("subject", Value(old), Value(title)), 300))
    if first := thread.posts.select_related("author").filter(number=1).first():
        rewrite(first, first.source)  # The title is searched with the first post.


def check_title_is_free(thread: Thread) -> None:
    if thread.title_fixed:
        raise NotAllowed(_("A moderator has set this title, so only a moderator can change it."))


def _withdraw_staff_notifications(threads: QuerySet[Thread]) -> None:
    """Takes notifications, which hold a title, from those whom a board for staff keeps out."""
    Notification.objects.filter(thread__in=threads.filter(board__staff_only=True)).exclude(
        is_staff("account__")
    ).delete()
