"""Counts unread messages and notifications for the site's header."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from forum.sql import first_row

if TYPE_CHECKING:
    from forum.users import User

COUNTS = """
SELECT
  (SELECT COUNT(DISTINCT t.id) FROM forum_persona p
     JOIN forum_membership m ON m.persona_id = p.id
     JOIN forum_thread t ON t.id = m.thread_id
     LEFT JOIN forum_reading r ON r.thread_id = t.id AND r.account_id = p.account_id
    WHERE p.account_id = %s AND t.board_id IS NULL AND t.post_count > COALESCE(r.read_up_to, 0)
      AND NOT (t.kind = 'conversation' AND EXISTS (
          SELECT 1 FROM forum_block b JOIN forum_persona w ON w.account_id = b.blocked_id
            JOIN forum_post f ON f.author_id = w.id AND f.thread_id = t.id AND f.number = 1
           WHERE b.account_id = p.account_id))),
  (SELECT COUNT(*) FROM forum_notification WHERE account_id = %s AND unread AND on_site)
"""


class Unread(NamedTuple):
    inbox: int = 0
    notifications: int = 0


def unread_counts(user: User) -> Unread:
    return Unread(*first_row(COUNTS, user.pk, user.pk) or ())
