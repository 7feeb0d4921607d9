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
      AND (t.owner = '' OR t.owner <> %s)
      AND NOT (t.kind = 'conversation' AND EXISTS (
          SELECT 1 FROM forum_post f JOIN forum_persona w ON w.id = f.author_id
           WHERE f.thread_id = t.id AND f.number = 1 AND (w.hidden OR (
                 w.account_id IN (SELECT blocked_id FROM forum_block WHERE account_id = p.account_id)
                 AND NOT EXISTS (
                     SELECT 1 FROM forum_post g JOIN forum_persona v ON v.id = g.author_id
                      WHERE g.thread_id = t.id AND v.id <> p.id AND NOT EXISTS (
                            SELECT 1 FROM forum_block WHERE account_id = p.account_id AND blocked_id = v.account_id)
                 )))))),
  (SELECT COUNT(*) FROM forum_notification n
     LEFT JOIN forum_thread t ON t.id = n.thread_id AND t.owner <> '' AND t.owner = %s
    WHERE n.account_id = %s AND n.unread AND n.on_site AND t.id IS NULL)
"""


class Unread(NamedTuple):
    inbox: int = 0
    notifications: int = 0


def unread_counts(user: User, uncounted_owner: str = "") -> Unread:
    return Unread(*first_row(COUNTS, user.pk, uncounted_owner, uncounted_owner, user.pk) or ())
