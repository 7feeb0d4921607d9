from __future__ import annotations

from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from forum.actions.threads import lock
from forum.models import Board, Thread
from forum.policy import NotAllowed, policies

if TYPE_CHECKING:
    from forum.users import User


def first_board() -> Board:
    """Returns the topmost board. A site that has none gets one, named in the active language."""
    return Board.objects.first() or Board.objects.create(
        name=_("The village square"), description=_("Games, and talk about them.")
    )


def save_board(board: Board) -> None:
    if board._state.adding:
        board.position = (Board.objects.aggregate(last=Max("position"))["last"] or 0) + 1
    board.save()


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
    if board.threads.exists():
        raise NotAllowed(_("Only an empty board can be deleted. Move its threads first."))
    board.delete()


@transaction.atomic
def arrange(user: User, thread: Thread, change: str, board: Board | None = None) -> None:
    """Carries out a moderator's "pin", "unpin", "lock", "unlock" or "move" of a topic."""
    for policy in policies():
        policy.check_arranging(user, thread, change)
    lock(thread)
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
    for policy in policies():
        policy.arranged(user, thread, change)
