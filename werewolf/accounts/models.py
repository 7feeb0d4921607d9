import secrets
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.db import models, transaction

from forum.models import Persona
from werewolf.accounts import names
from werewolf.accounts.joining import models as joining  # noqa: F401 (Django finds them here.)


class UserManager(auth.UserManager["User"]):
    def named(self, typed: str) -> "User | None":
        """Finds an account by name, forgiving case, accents and spacing."""
        return self.filter(name_spelling=names.look_alike_keys(typed).spelling).first()

    def looking_like(self, name: str) -> models.QuerySet["User"]:
        keys = names.look_alike_keys(name)
        return self.filter(models.Q(name_spelling=keys.spelling) | models.Q(name_shape=keys.shape))

    def create_superuser(self, *args: Any, **fields: Any) -> "User":
        """Creates an administrator with a persona, for Django's `createsuperuser`."""
        with transaction.atomic():
            user = super().create_superuser(*args, **fields)
            user.create_own_persona()
        return user


class User(auth.AbstractUser):
    """An account. The administrator is a superuser."""

    username = models.CharField(max_length=names.MAX_LENGTH, unique=True)
    # A character can stand for up to three in a key.
    name_spelling = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    name_shape = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    language = models.CharField(max_length=2, choices=settings.LANGUAGES, default="en")
    time_zone = models.CharField(max_length=64, default="UTC")
    is_moderator = models.BooleanField(default=False)
    is_leader = models.BooleanField(default=False)
    # Spares the pages of everyone else a look at the bans.
    was_banned = models.BooleanField(default=False, db_default=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **options: Any) -> None:
        self.name_spelling, self.name_shape = names.look_alike_keys(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "name_spelling", "name_shape"]
        super().save(**options)

    def create_own_persona(self) -> None:
        Persona.objects.create(account=self, name=self.username, kind=Persona.Kind.OWN)


def unguessable_token() -> str:
    return secrets.token_hex(16)


class AdministratorLink(models.Model):
    """The token of the link that creates the administrator. The request that uses it deletes this one row."""

    token = models.CharField(max_length=32, default=unguessable_token)

    def __str__(self) -> str:
        return "the link that creates the administrator"
