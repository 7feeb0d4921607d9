import factory

from forum.models import Board
from werewolf.accounts.actions import create_account
from werewolf.accounts.models import User

PASSWORD = "full-moon-rising"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"Member {n}")
    email = factory.Sequence(lambda n: f"member{n}@example.org")
    password = PASSWORD

    @classmethod
    def _create(cls, model_class, username, **fields):
        return create_account(username, **fields)


class BoardFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Board

    name = factory.Sequence(lambda n: f"Board {n}")
