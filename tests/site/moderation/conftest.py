from datetime import UTC, datetime

import pytest

from forum.policy import policies
from tests.site.moderation import fake_games
from tests.site.moderation.members import Person, topic


@pytest.fixture(autouse=True)
def _without_real_games(db, settings, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC))
    settings.SESSION_COOKIE_AGE = 10 * 365 * 24 * 3600
    settings.MODERATION_SECRETS = f"{fake_games.__name__}.FakeSecrets"
    settings.FORUM_POLICIES = [f"{fake_games.__name__}.FakeGamePolicy", "moderation.policy.ModerationPolicy"]
    policies.cache_clear()
    yield
    policies.cache_clear()
    fake_games.RUNNING.clear()


@pytest.fixture
def anna():
    return Person("Anna")


@pytest.fixture
def bram():
    return Person("Bram")


@pytest.fixture
def mod():
    return Person("Maud", is_moderator=True)


@pytest.fixture
def other_mod():
    return Person("Otto", is_moderator=True)


@pytest.fixture
def admin():
    return Person("Root", is_superuser=True)


@pytest.fixture
def square():
    return topic()
