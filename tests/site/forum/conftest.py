import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from forum import actions
from forum.models import Persona
from forum.policy import NotAllowed, policies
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


@pytest.fixture
def see(client_of):
    """Opens a page as someone, and gives it parsed."""

    def opened(user, address, **query):
        response = client_of(user).get(address, query or None, follow=True)
        assert response.status_code == 200
        return BeautifulSoup(response.content, "html.parser")

    return opened


@pytest.fixture
def send(client_of):
    """Sends a thread's reply form as someone."""

    def sent(user, thread, text, **fields):
        return client_of(user).post(reverse("forum:reply", args=[thread.pk]), {"text": text, **fields})

    return sent


@pytest.fixture
def chatter(narrator):
    def posted(thread, count, author=narrator):
        return [actions.publish(thread, author, f"Post {thread.post_count + 1}") for _ in range(count)]

    return posted


@pytest.fixture
def refuse():
    def refusing(*_):
        raise NotAllowed("Not now, said the policy.")

    return refusing
