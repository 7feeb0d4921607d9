"""Who may lead games and who moderates."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q, QuerySet

from moderation.models import Leading, LogEntry

if TYPE_CHECKING:
    from forum.access import Reader
    from forum.users import User

Right = Literal["is_moderator", "is_leader"]
Deed = LogEntry.Deed
_DEEDS = {
    ("is_moderator", True): Deed.MODERATES,
    ("is_moderator", False): Deed.STOPS_MODERATING,
    ("is_leader", True): Deed.LEADS,
    ("is_leader", False): Deed.STOPS_LEADING,
}


def may_moderate(user: Reader) -> bool:
    return user.is_authenticated and (user.is_moderator or user.is_superuser)


def may_lead(user: Reader) -> bool:
    return user.is_authenticated and (user.is_leader or user.is_superuser or not only_named_lead())


def only_named_lead() -> bool:
    return Leading.objects.filter(named_only=True).exists()


def moderators() -> QuerySet[User]:
    return get_user_model().objects.filter(Q(is_moderator=True) | Q(is_superuser=True), is_active=True)


@transaction.atomic
def set_right(administrator: User, member: User, right: Right, *, granted: bool) -> None:
    change: dict[str, bool] = {right: granted}
    if get_user_model().objects.filter(pk=member.pk).exclude(**change).update(**change):
        LogEntry.objects.create(deed=_DEEDS[right, granted], moderator=administrator, member=member)


@transaction.atomic
def restrict_leading(administrator: User, *, named_only: bool) -> None:
    if named_only != only_named_lead():
        Leading.objects.update_or_create(pk=1, defaults={"named_only": named_only})
        LogEntry.objects.create(deed=Deed.NAMED_LEAD if named_only else Deed.ALL_LEAD, moderator=administrator)
