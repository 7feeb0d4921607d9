"""The busiest pages take a fixed number of queries, however much there is to show."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.sample_posts import NAMES
from forum import actions as forum
from forum.models import Thread
from tests.play import member

FEW, MANY = 5, 21


def citizens(count):
    return ["Citizen A", *NAMES[1:count]]


@pytest.fixture
def day(mafia):
    """Gives a day of Mafia on which each citizen has talked, voted and written to the leader."""

    def played(count):
        play = mafia(citizens(count), Anke="mafioso", options={"start": "day"})
        for name in citizens(count):
            play.say(name, "I do not trust [color=blue]Anke[/color]")
            play.write(name, "When is the deadline, again?")
        return play

    return played


def queries(client, url, status=200):
    """Of a second visit: a first also notes how far one has read, and a process reads a game's log only once."""
    client.get(url)
    with CaptureQueriesContext(connection) as made:
        assert client.get(url).status_code == status
    return len(made)


def last_page(play):
    return play.game.thread.get_absolute_url() + "?page=last"


@pytest.mark.parametrize("count", [FEW, MANY])
def test_a_game_thread(day, count):
    play = day(count)
    readers = {"Citizen A": 7, "Anke": 8, "Leader": 8, "Passer-by": 7, None: 4}
    assert {name: queries(play.client(name), last_page(play)) for name in readers} == readers


def test_a_long_thread_takes_no_more_than_a_short_one(day):
    play = day(FEW)
    client, thread = play.client("Citizen A"), play.game.thread
    short = queries(client, last_page(play))
    for number in range(60):
        forum.publish(thread, play.context.seated[number % FEW].persona, "More talk")
    assert queries(client, last_page(play)) == queries(client, thread.get_absolute_url() + "?page=2") == short


@pytest.mark.parametrize("name", ["Citizen A", "Anke", "Leader"])
def test_new_posts_and_a_notification_to_settle_stay_within_ten(day, name, django_assert_max_num_queries):
    play = day(FEW)
    play.say("Bodo", f"What do you say, @{name}?")
    client, url = play.client(name), last_page(play)
    with django_assert_max_num_queries(10):
        client.get(url)


def test_an_open_thread_with_nothing_new_takes_one(day):
    play = day(FEW)
    thread = play.game.thread
    assert queries(play.client("Citizen A"), f"/t/{thread.pk}/news/?after={thread.post_count}&end=1", 204) == 1


@pytest.mark.parametrize(("games", "count"), [(1, FEW), (4, FEW), (1, MANY)])
def test_the_home_page(day, games, count):
    play = [day(count) for _ in range(games)][-1]
    readers = {"Citizen A": 7, "Leader": 7, "Passer-by": 7, None: 1}
    assert {name: queries(play.client(name), "/") for name in readers} == readers


@pytest.mark.parametrize(("games", "conversations"), [(1, 1), (3, 12)])
def test_the_inbox(day, games, conversations):
    play = [day(FEW) for _ in range(games)][-1]
    for number in range(conversations):
        people = [forum.own_persona(member(name)) for name in ("Citizen A", f"Friend {number}")]
        forum.publish(forum.create_thread(Thread.Kind.CONVERSATION, "Hello", members=people), people[1], "Hi")
    readers = {"Citizen A": 5, "Leader": 5}
    assert {name: queries(play.client(name), "/inbox/") for name in readers} == readers


@pytest.mark.parametrize(("games", "count"), [(1, FEW), (3, FEW), (1, MANY)])
def test_the_desk(day, games, count):
    play = [day(count) for _ in range(games)][-1]
    assert queries(play.client("Leader"), play.url("desk:desk")) == 14
