"""Notifies people of moderation. A notification only says that something waits; its page decides what they may see."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.urls import reverse
from django.utils import translation

from forum.models import Notification
from forum.notifications import notify

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from forum.users import User


def tell(user: User | None, news: StrOrPromise, route: str = "moderation:record") -> None:
    """Notifies one account, or nobody for a deleted one. `news` must be lazy, to come out in the reader's language."""
    if user:
        with translation.override(user.language):
            notify(user, Notification.Kind.MODERATION, url=reverse(route), subject=str(news))
