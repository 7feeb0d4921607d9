"""Limits how fast an account writes, previews and exports. The database keeps count, so it holds across processes."""

from __future__ import annotations

import math
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone
from django.utils.translation import ngettext

from forum.models import Allowance
from forum.policy import NotAllowed
from forum.sql import first_row

if TYPE_CHECKING:
    from forum.users import User

# So many at once, which grow back evenly over so many seconds. Settings of these names with FORUM_ before them win.
RATES = {
    "post": (60, 600),
    "message": (60, 600),
    "thread": (20, 3600),
    "report": (20, 3600),
    "picture": (40, 3600),
    "preview": (30, 120),
    "export": (10, 3600),
}
NEW_ACCOUNT_RATES = {
    "post": (20, 600),
    "message": (20, 600),
    "thread": (5, 3600),
    "report": (5, 3600),
    "picture": (10, 3600),
}
NEW_FOR = timedelta(days=1)

SPEND = """
INSERT INTO forum_allowance AS a (account_id, kind, whole_at) VALUES (%s, %s, %s)
ON CONFLICT (account_id, kind) DO UPDATE
   SET whole_at = CASE WHEN a.whole_at > %s THEN a.whole_at + %s ELSE excluded.whole_at END
 WHERE a.whole_at <= %s
RETURNING id
"""


def spend(user: User, kind: str) -> None:
    """Uses one of what `RATES` allows the account, or raises `NotAllowed`."""
    count, seconds = _rate(user, kind)
    now = timezone.now().timestamp()
    cost = seconds / count
    latest = now + seconds - cost + 0.001  # The margin absorbs rounding.
    if first_row(SPEND, user.pk, kind, now + cost, now, cost, latest):
        return
    allowance = Allowance.objects.get(account=user, kind=kind)
    wait = max(1, math.ceil(allowance.whole_at - latest))
    message = ngettext(
        "You are going a little fast. Try again in %(wait)d second.",
        "You are going a little fast. Try again in %(wait)d seconds.",
        wait,
    )
    raise NotAllowed(message % {"wait": wait})


def _rate(user: User, kind: str) -> tuple[int, int]:
    rates: dict[str, tuple[int, int]] = RATES | getattr(settings, "FORUM_RATES", {})
    trusted = user.is_superuser or user.is_moderator or user.is_leader
    if not trusted and timezone.now() - user.date_joined < NEW_FOR:
        rates |= NEW_ACCOUNT_RATES | getattr(settings, "FORUM_NEW_ACCOUNT_RATES", {})
    return rates[kind]
