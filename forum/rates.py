"""Limits how fast an account writes, previews and exports. The database keeps count, so it holds across processes."""

from __future__ import annotations

import math
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import ngettext

from forum.ids import id_for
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
    "reaction": (60, 600),
    "preview": (30, 120),
    "export": (20, 3600),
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
   SET whole_at = CASE WHEN a.whole_at BETWEEN %s AND %s THEN a.whole_at + %s ELSE excluded.whole_at END
 WHERE a.whole_at <= %s OR a.whole_at > %s
RETURNING id
"""


def spend(user: User, kind: str) -> None:
    """Uses one of what `RATES` allows the account, or raises `NotAllowed`."""
    count, seconds = _rate(user, kind)
    now = timezone.now().timestamp()
    cost = seconds / count
    latest = now + seconds - cost + 0.001  # The margin absorbs rounding.
    furthest = now + seconds + cost  # Beyond this the clock has been set back, and the allowance starts anew.
    if not first_row(SPEND, user.pk, kind, now + cost, now, furthest, cost, latest, furthest):
        raise _too_fast(Allowance.objects.get(account=user, kind=kind).whole_at - latest)


def spend_as_guest(address: str, kind: str) -> None:
    """Does the same for everyone at one network address. The address itself is not stored."""
    count, seconds = _rates()[kind]
    now, cost, key = timezone.now().timestamp(), seconds / count, f"rate-{id_for(kind, address)}"
    whole_at = max(now, cache.get(key, now)) + cost
    if whole_at > now + seconds + 0.001:
        raise _too_fast(whole_at - now - seconds)
    cache.set(key, whole_at, seconds)


def _too_fast(seconds: float) -> NotAllowed:
    wait = max(1, math.ceil(seconds))
    message = ngettext(
        "You are going a little fast. Try again in %(wait)d second.",
        "You are going a little fast. Try again in %(wait)d seconds.",
        wait,
    )
    return NotAllowed(message % {"wait": wait})


def _rates() -> dict[str, tuple[int, int]]:
    return RATES | getattr(settings, "FORUM_RATES", {})


def _rate(user: User, kind: str) -> tuple[int, int]:
    rates = _rates()
    trusted = user.is_superuser or user.is_moderator or user.is_leader
    if not trusted and timezone.now() - user.date_joined < NEW_FOR:
        rates |= NEW_ACCOUNT_RATES | getattr(settings, "FORUM_NEW_ACCOUNT_RATES", {})
    return rates[kind]
