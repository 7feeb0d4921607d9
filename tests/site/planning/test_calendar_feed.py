from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.play import Play
from tests.site.desk.leader import Leader
from werewolf.games.context import lock_game
from werewolf.games.deadlines import clock
from werewolf.planning.models import CalendarFeed

pytestmark = pytest.mark.django_db
ROLES = {"Anna": "wolf", "Bert": "seer", "Cas": "villager", "Dina": "villager", "Eef": "villager", "Finn": "villager"}


def address(play, name):
    play.client(name).post(reverse("planning:calendar"))
    return reverse("planning:feed", args=[CalendarFeed.objects.get(account__username=name).token])


def feed(play, name):
    return Client().get(address(play, name)).content


def events(play, name):
    found = icalendar.Calendar.from_ical(feed(play, name)).walk("VEVENT")
    return [(str(event["summary"]), event["dtstart"].dt, str(event["status"])) for event in found]


def test_the_feed_has_this_deadline_and_the_expected_ones(time_machine):
    play = Play(time_machine, "weerwolven", ROLES, title="Moon; full,\nagain")
    assert events(play, "Cas")[:2] == [
        ("Deadline: Moon; full,\nagain, Hanging round 1", datetime(2027, 3, 22, 19, 30, tzinfo=UTC), "CONFIRMED"),
        ("Deadline: Moon; full,\nagain, Eating round 1", datetime(2027, 3, 23, 19, 30, tzinfo=UTC), "TENTATIVE"),
    ]
    assert events(play, "Cas")[-1][1] == datetime(2027, 3, 28, 18, 30, tzinfo=UTC)


def test_an_expected_deadline_is_the_one_that_then_comes(time_machine):
    play = Play(time_machine, "weerwolven", ROLES)
    expected = events(play, "Leader")
    for summary, at, _status in expected[1:4]:
        play.finish_phase()
        assert events(play, "Leader")[0] == (summary, at, "CONFIRMED")


def test_the_feed_is_the_same_whatever_the_role_and_names_no_alias(time_machine):
    aliases = [f"Mask{letter}" for letter in "ABCDEF"]
    play = Play(time_machine, "weerwolven", ROLES, is_anonymous=True, aliases=aliases)
    for _step in range(3):
        assert feed(play, "Anna") == feed(play, "Bert") == feed(play, "Cas")
        assert b"VEVENT" in feed(play, "Anna")
        assert b"Mask" not in feed(play, "Anna")
        play.reach_deadline()


def test_the_dead_have_no_deadlines(time_machine):
    play = Play(time_machine, "weerwolven", ROLES)
    play.finish_phase(Bert="Finn")
    assert events(play, "Finn") == []


def test_a_new_address_ends_the_old_one(time_machine, client):
    play = Play(time_machine, "weerwolven", ROLES)
    old, new = address(play, "Cas"), address(play, "Cas")
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)
    assert new in play.client("Cas").get(reverse("planning:calendar")).text


def test_a_moved_deadline_is_a_later_revision_of_the_same_event(time_machine):
    play = Play(time_machine, "weerwolven", ROLES)
    url, leader = address(play, "Cas"), Leader(play)

    def first_event():
        time_machine.shift(60)
        event = icalendar.Calendar.from_ical(Client().get(url).content).walk("VEVENT")[0]
        return str(event["uid"]), event["sequence"], event["last-modified"].dt

    uid, sequence, modified = first_event()
    assert first_event() == (uid, sequence, modified)
    leader.rules("pause")
    assert b"VEVENT" not in Client().get(url).content
    time_machine.shift(3600)
    with transaction.atomic():
        context = lock_game(play.id)
        clock.set_deadline(context, context.game.deadline + timedelta(hours=1))
    moved = first_event()
    assert moved[:2] == (uid, sequence + 1)
    assert moved[2] > modified


def test_an_anonymous_game_stays_in_the_feed_when_the_alias_dies(time_machine):
    play = Play(time_machine, "weerwolven", ROLES, is_anonymous=True, aliases=[f"Mask{letter}" for letter in "ABCDEF"])
    play.finish_phase(Dina=play.player("Cas").persona.name)
    assert play.deaths[0][0] == "Cas"
    assert events(play, "Cas") == events(play, "Dina") != []
