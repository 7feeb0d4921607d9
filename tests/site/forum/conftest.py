import pytest

from forum import actions
from forum.models import Persona
from forum.policy import policies
from tests.factories import BoardFactory, UserFactory


@pytest.fixture
def anna(db):
    return UserFactory(username="Anna")


@pytest.fixture
def bram(db):
    return UserFactory(username="Bram")


@pytest.fixture
def cleo(db):
    return UserFactory(username="Cleo")


@pytest.fixture
def narrator(db):
    return Persona.objects.create(name="Narrator", kind="narrator")


@pytest.fixture
def board(db):
    return BoardFactory(name="Village")


@pytest.fixture
def topic(board):
    return actions.create_thread("topic", "Wakkerdam", board)


@pytest.fixture
def den(anna, bram):
    """Anna's and Bram's private room."""
    return actions.create_thread("room", "The wolves' den", members=map(actions.own_persona, (anna, bram)))


@pytest.fixture(autouse=True)
def policy(settings):
    """The forum alone, under one policy that allows everything until a test gives it other methods."""
    settings.FORUM_POLICIES = ["forum.policy.Policy"]
    policies.cache_clear()
    yield policies()[0]
    policies.cache_clear()
