from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from forum.models import Persona
from forum.names import set_name
from forum.policy import NotAllowed, policies
from werewolf.accounts.models import User


class NameTaken(NotAllowed):
    def __init__(self) -> None:
        super().__init__(_("Somebody already has this name, or one that looks just like it."))


def create_account(
    name: str,
    *,
    email: str = "",
    password: str | None = None,
    admit: Callable[[User], None] | None = None,
    **fields: Any,
) -> User:
    """Creates an account, or raises `NameTaken`. A typed name goes through `names.clean_name` first.

    `admit` runs in the same transaction, and may refuse the account by raising.
    """
    user = User(username=name, email=email.lower(), **fields)
    user.set_password(password)  # Slow on purpose, so not while SQLite's one write lock is held.
    with _claiming(name):
        user.save()
        user.create_own_persona()
        if admit:
            admit(user)
    return user


def change_settings(user: User, *, name: str, language: str, time_zone: str) -> None:
    with _claiming(name):
        if name != user.username:
            for policy in policies():
                policy.check_profile_change(user)
                policy.check_name_change(user)
            set_name(Persona.objects.filter(account=user, kind=Persona.Kind.OWN), name)
        # On a copy, so that the page of a refusal still shows the old name.
        changed = User(pk=user.pk, username=name, language=language, time_zone=time_zone)
        changed.save(update_fields=["username", "language", "time_zone"])
    user.refresh_from_db()


def change_language(user: User, language: str) -> None:
    User.objects.filter(pk=user.pk).update(language=language)


def appoint_administrator(member: User) -> None:
    User.objects.filter(pk=member.pk).update(is_superuser=True)


@transaction.atomic
def set_email(user: User, email: str, *, verified: bool = False) -> None:
    """Replaces the address at once, without asking for a confirmation."""
    EmailAddress.objects.filter(user=user).delete()
    EmailAddress.objects.create(user=user, email=email, primary=True, verified=verified)
    user.email = email
    user.save(update_fields=["email"])


@contextmanager
def _claiming(name: str) -> Iterator[None]:
    """A transaction in which the database's unique keys decide who gets a name."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        if User.objects.looking_like(name).exists():
            raise NameTaken from None
        raise
