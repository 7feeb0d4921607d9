"""The one-time link that creates a new site's administrator."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from forum.actions import first_board
from forum.policy import NotAllowed
from werewolf.accounts.actions import create_account, set_email
from werewolf.accounts.models import AdministratorLink, User


class LinkUsed(NotAllowed):
    pass


def administrator_link() -> str | None:
    """The path of the page that creates the administrator, or None once there is one."""
    if _has_administrator():
        return None
    link, _created = AdministratorLink.objects.get_or_create(pk=1)
    return reverse("accounts:first_run", args=[link.token])


def is_open(token: str) -> bool:
    link = AdministratorLink.objects.first()
    return link is not None and constant_time_compare(link.token, token) and not _has_administrator()


@transaction.atomic
def create_administrator(token: str, name: str, *, email: str, **fields: Any) -> User:
    # Of two requests that race, only one deletes the row.
    claimed, _by_model = AdministratorLink.objects.filter(token=token).delete()
    if not claimed or _has_administrator():
        raise LinkUsed
    user = create_account(name, is_superuser=True, is_moderator=True, is_leader=True, **fields)
    # Trusted as it is, because he must get in while mail does not work yet.
    set_email(user, email, verified=True)
    first_board()
    return user


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True).exists()
