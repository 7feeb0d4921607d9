"""Keeps a suspended account from logging in. Until its running games end it can, so that no vote is lost."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.contrib.auth import SESSION_KEY, get_user_model
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from moderation.models import LOCKING_OUT, Sanction
from moderation.rights import may_moderate
from moderation.secrets import secrets

if TYPE_CHECKING:
    from forum.users import User


def suspension_of(user: User) -> Sanction | None:
    """Gives the measure that keeps this account out now. It is for its owner's eyes only: it tells if he plays."""
    if may_moderate(user):
        return None
    given = Sanction.objects.in_force().filter(subject=user, kind__in=LOCKING_OUT)
    longest = given.order_by(F("expires_at").desc(nulls_first=True), "-given_at").first()
    return None if not longest or secrets().games_of(user) or secrets().games_led_by(user) else longest


def suspended_among(accounts: Iterable[int]) -> set[int]:
    """Those of these accounts that are suspended, also if a running game still lets them log in."""
    given = Sanction.objects.in_force().filter(subject__in=accounts, kind__in=LOCKING_OUT).select_related("subject")
    return {each.subject.pk for each in given if each.subject and not may_moderate(each.subject)}


def log_out_the_suspended() -> None:
    """Ends the sessions of those who are newly kept out."""
    waiting = Sanction.objects.in_force().filter(kind__in=LOCKING_OUT, has_logged_out=False)
    due = [user.pk for user in get_user_model().objects.filter(pk__in=waiting.values("subject")) if suspension_of(user)]
    if not due:
        return
    accounts = set(map(str, due))
    live = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    Session.objects.filter(
        pk__in=[each.pk for each in live if each.get_decoded().get(SESSION_KEY) in accounts]
    ).delete()
    waiting.filter(subject__in=due).update(has_logged_out=True)
