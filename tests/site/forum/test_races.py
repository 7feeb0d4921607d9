"""Several requests at the same moment, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from forum import actions, rates
from forum.actions.starting import start_topic
from forum.models import Post, Thread
from forum.policy import NotAllowed
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(action, arguments):
    start = Barrier(len(arguments))

    def run(argument):
        start.wait()
        try:
            return action(argument)
        except NotAllowed:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))


def test_two_people_who_both_click_twice_post_once_each(topic):
    def reply(user):
        return actions.reply(user, Thread.objects.get(), "Hello", token="t").number

    numbers = at_once(reply, UserFactory.create_batch(2) * 2)
    assert numbers in ([1, 2, 1, 2], [2, 1, 2, 1])
    assert Post.objects.count() == 2


def test_a_new_topic_clicked_twice_is_started_once(board, anna):
    first, second = at_once(lambda user: start_topic(user, board, "Hello", "First!", token="t"), [anna] * 2)
    assert first == second == Post.objects.get().thread


def test_a_rate_cannot_be_overdrawn(anna, settings):
    settings.FORUM_NEW_ACCOUNT_RATES = {"report": (2, 3600)}
    assert at_once(lambda user: rates.spend(user, "report") or "spent", [anna] * 4).count("spent") == 2
