"""A thread as one reader finds it, in one query on a board and two elsewhere."""

from dataclasses import dataclass

from django.http import Http404

from forum.access import Reader, checked_id, require_reader
from forum.models import Board, Persona, Thread

THREAD = """
SELECT t.*, b.name AS board_name, b.members_only, r.read_up_to, r.following, r.draft
  FROM forum_thread t
  LEFT JOIN forum_board b ON b.id = t.board_id
  LEFT JOIN forum_reading r ON r.thread_id = t.id AND r.account_id = %s
 WHERE t.id = %s
"""


@dataclass
class Visit:
    thread: Thread
    members: list[Persona]
    read_up_to: int
    following: bool
    draft: str


def visit_thread(user: Reader, thread_id: str) -> Visit:
    thread = next(iter(Thread.objects.raw(THREAD, [user.pk, checked_id(thread_id)])), None)
    if thread is None:
        raise Http404
    row = vars(thread)
    members = []
    if thread.board_id:
        thread.board = Board.from_db(
            thread._state.db, ["id", "name", "members_only"], [thread.board_id, row["board_name"], row["members_only"]]
        )
        require_reader(user, thread)
    else:
        members = list(Persona.objects.filter(memberships__thread=thread).order_by("name"))
        if not user.is_authenticated or all(member.account_id != user.pk for member in members):
            raise Http404
    return Visit(thread, members, row["read_up_to"] or 0, bool(row["following"]), row["draft"] or "")
