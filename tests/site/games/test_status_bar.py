"""The bar on a phone: what it asks, and what a glimpse of it must not tell."""

import pytest
from bs4 import BeautifulSoup

from forum.models import Notification
from forum.notifications import notify
from tests.play import Play, announce, member

TOWN = ["Bodo", "Cora", "Dirk", "Rosa"]


def uncovered(play, name):
    """The bar, and the panel's line above the covered role."""
    page = BeautifulSoup(play.page(name), "html.parser")
    return [" ".join(each.text.split()) for each in page.select(".status-summary, .status-bar .button, .owed")]


@pytest.fixture
def village(db, clock):
    return Play(clock, "weerwolven", {"Anke": "wolf", "Sara": "seer", **dict.fromkeys(TOWN, "villager")})


def test_at_night_the_public_thread_looks_the_same_for_every_role(db, clock):
    roles = {"Anke": "mafia", "Sara": "town cop", **dict.fromkeys(TOWN, "town")}
    play = Play(clock, "composed", roles)
    while play.context.view().step.pace != "night":
        play.finish_phase()
    assert uncovered(play, "Anke") == uncovered(play, "Sara") == uncovered(play, "Bodo")
    assert "My night" in uncovered(play, "Bodo")


def test_a_secret_vote_can_be_changed_from_the_bar_which_a_wolf_without_a_vote_has_too(village):
    village.answer(Sara="Rosa")
    assert uncovered(village, "Anke") == uncovered(village, "Sara") == uncovered(village, "Bodo")
    assert "My vote" in uncovered(village, "Sara")


def test_the_wait_for_a_result_does_not_look_like_time_to_vote(village):
    assert "Result in" not in uncovered(village, None)[0]
    village.reach_deadline()
    assert "Result in" in uncovered(village, None)[0]
    assert "Result in" in village.client("Bodo").get("/").text


def test_a_vote_sent_after_logging_out_leads_back_to_the_picker(village):
    address = village.url("games:answer")
    for form in ({"ask": "hang", "target": 0}, {"vote": "blue", "vote_for": 0}):
        page = village.client(None).post(address, form, follow=True)
        assert "nothing was sent" in page.text
        assert page.redirect_chain[-1][0].endswith(f"?next={address}")
    assert village.client("Bodo").get(address).url == f"/t/{village.player('Bodo').thread_id}/?page=last#picker"


def test_a_sign_up_has_the_bar(db, client):
    game = announce("weerwolven", ["wolf", *["villager"] * 5])
    page = BeautifulSoup(client.get(game.signup_thread.get_absolute_url()).text, "html.parser")
    assert "0 of 6 seats taken" in page.select_one(".status-bar").text


def test_a_reminder_says_once_what_it_is(village):
    notify(member("Bodo"), Notification.Kind.REMINDER, url="/", subject="Full moon · A deadline is near")
    assert village.client("Bodo").get("/notifications/").text.count("A deadline is near") == 1
