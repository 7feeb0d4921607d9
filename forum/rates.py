"""A rate per account, kept in the database so that it holds across processes."""

from __future__ import annotations

import math
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import ngettext

from forum.models import Allowance
from forum.policy import Refusal

if TYPE_CHECKING:
    from werewolf.accounts.models import User

# So many at once, which grow back evenly over so many seconds. Settings of these names with FORUM_ before them win.
RATES = {
    "post": (60, 600),
    "message": (60, 600),
    "thread": (20, 3600),
    "report": (20, 3600),
    "picture": (40, 3600),
}
NEW_ACCOUNT_RATES = {
    "post": (20, 600),
    "message": (20, 600),
    "thread": (5, 3600),
    "report": (5, 3600),
    "picture": (10, 3600),
}
NEW_FOR = timedelta(days=1)


def spend(user: User, kind: str) -> None:
    """Uses one of the account's posts, messages, threads, reports or pictures, or raises `Refusal`."""
    count, seconds = _rate(user, kind)
    now = timezone.now().timestamp()
    cost = seconds / count
    latest = now + seconds - cost + 0.001  # The margin absorbs rounding.
    with_room = Allowance.objects.filter(account=user, kind=kind, whole_at__lte=latest)
    spent = Greatest(F("whole_at"), Value(now)) + cost
    if with_room.update(whole_at=spent):
        return
    allowance, first = Allowance.objects.get_or_create(account=user, kind=kind, defaults={"whole_at": now + cost})
    if first or with_room.update(whole_at=spent):
        return
    wait = max(1, math.ceil(allowance.whole_at - latest))
    message = ngettext(
        "You are going a little fast. Try again in %(wait)d second.",
        "You are going a little fast. Try again in %(wait)d seconds.",
        wait,
    )
    raise Refusal(message % {"wait": wait})


def _rate(user: User, kind: str) -> tuple[int, int]:
    rates: dict[str, tuple[int, int]] = RATES | getattr(settings, "FORUM_RATES", {})
    trusted = user.is_superuser or user.is_moderator or user.is_leader
    if not trusted and timezone.now() - user.date_joined < NEW_FOR:
        rates |= NEW_ACCOUNT_RATES | getattr(settings, "FORUM_NEW_ACCOUNT_RATES", {})
    return rates[kind]
