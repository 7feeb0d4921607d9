"""Who may lead games and who moderates."""

from __future__ import annotations

from typing import TYPE_CHECKING

from moderation.models import Leading

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser

    from werewolf.accounts.models import User


def may_moderate(user: User | AnonymousUser) -> bool:
    return user.is_authenticated and (user.is_moderator or user.is_superuser)


def may_lead(user: User | AnonymousUser) -> bool:
    return user.is_authenticated and (user.is_leader or user.is_superuser or not only_named_lead())


def only_named_lead() -> bool:
    return Leading.objects.filter(named_only=True).exists()
