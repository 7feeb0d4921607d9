from typing import Any

from django.db import transaction

from forum.models import Persona
from werewolf.accounts.models import User


@transaction.atomic
def create_account(name: str, *, email: str = "", password: str | None = None, **fields: Any) -> User:
    user = User.objects.create_user(name, email, password, **fields)
    Persona.objects.create(account=user, name=name, kind=Persona.Kind.OWN)
    return user
