import random
import secrets
from datetime import UTC, datetime
from functools import partial

import pytest
import time_machine
from django.test import Client
from django.utils import translation

from tests.escaped_tags import watch_client
from tests.play import Play
from werewolf.accounts.joining import members_only
from werewolf.privacy.context import remember_site_name

A_MONDAY_MORNING = datetime(2027, 3, 1, 9, tzinfo=UTC)


@pytest.fixture(autouse=True)
def fresh_process_state():
    """What a process remembers between requests must not make one test depend on another."""
    remember_site_name("Werewolf")
    members_only.remember(False)
    translation.deactivate()


@pytest.fixture(autouse=True)
def seeded_lots(request, monkeypatch):
    """A test is dealt the same cards on every run."""
    lots = random.Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: lots.randbytes(size).hex())
    monkeypatch.setattr(secrets, "randbelow", lots.randrange)


@pytest.fixture(autouse=True)
def no_html_shown_as_text():
    with pytest.MonkeyPatch.context() as patch:
        watch_client(patch)
        yield


@pytest.fixture
def client_of(db):
    """Gives a test client that is logged in as the given account, or a visitor's for None."""

    def logged_in(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return logged_in


@pytest.fixture
def clock():
    with time_machine.travel(A_MONDAY_MORNING, tick=False) as traveller:
        yield traveller


def _starter(clock, ruleset, plain_role):
    def start(plain=(), **roles_and_fields):
        roles = {name: role for name, role in roles_and_fields.items() if name[0].isupper()}
        fields = {name: value for name, value in roles_and_fields.items() if name not in roles}
        return Play(clock, ruleset, roles | dict.fromkeys(plain, plain_role), **fields)

    return start


@pytest.fixture
def weerwolven(db, clock):
    """`weerwolven(["Cas", "Dina"], Anna="wolf", language="nl")`: plain villagers, roles, and fields of the game."""
    return _starter(clock, "weerwolven", "villager")


@pytest.fixture
def mafia(db, clock):
    return _starter(clock, "mafia", "citizen")


@pytest.fixture
def one_night(db, clock):
    return partial(_starter(clock, "one-night", "villager"), centre=("villager", "villager", "tanner"))
