"""The bar on a phone: what it asks, and what a glimpse of it must not tell."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse
from django.utils import translation

from forum import actions as forum
from forum.models import Notification
from forum.notifications import notify
from forum.times import local_time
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


def counts(play, name, thread=None):
    return [each.text for each in BeautifulSoup(play.page(name, thread), "html.parser").select(".masthead .count")]


def test_the_header_of_a_public_thread_does_not_show_who_has_a_team_room(db, clock):
    play = Play(clock, "composed", {"Anke": "mafia", "Mats": "mafia", **dict.fromkeys(TOWN, "town")})
    room, signup = play.room("mafia"), play.game.signup_thread
    assert counts(play, "Anke", play.player("Anke").thread) == counts(play, "Bodo", play.player("Bodo").thread)
    forum.reply(play.leader, room, "Hello @Anke")
    assert counts(play, "Anke") == counts(play, "Bodo")
    assert counts(play, "Anke", signup) == counts(play, "Bodo", signup)
    assert counts(play, "Anke", play.player("Anke").thread) == ["1", "1"]


def test_my_night_says_so_when_it_asks_nothing(db, clock):
    play = Play(clock, "composed", {"Anke": "mafia", **dict.fromkeys(TOWN, "town")})
    while play.context.view().step.pace != "night":
        play.finish_phase()
    assert "asks nothing of you" in play.page("Bodo", play.player("Bodo").thread)
    assert "asks nothing of you" not in play.page("Anke", play.player("Anke").thread)


def test_the_sign_up_buttons_lead_to_their_receipt_and_its_undo(db):
    game = announce("weerwolven", ["wolf", *["villager"] * 5])
    client = Client()
    client.force_login(member("Bodo"))
    for wish, receipt, undo in (("join", "You are on the list.", "leave"), ("leave", "You have left", "join")):
        page = client.post(reverse("games:sign_up", args=[game.pk]), {"wish": wish}, follow=True)
        assert page.redirect_chain[-1][0].endswith("#sheet")
        sheet = BeautifulSoup(page.text, "html.parser").select_one("#sheet")
        assert receipt in sheet.text
        assert sheet.select(f"button[value={undo}]")


def test_a_moderator_is_not_offered_what_a_running_game_refuses(village):
    member("Ada", is_superuser=True)
    page = village.client("Ada").get(reverse("forum:arrange", args=[village.game.thread_id])).text
    assert [each["value"] for each in BeautifulSoup(page, "html.parser").select("[name=change]")] == ["pin"]
    assert "Until a game ends" in page


def reply_from_the_top(play, name, text):
    first = play.game.thread.posts.get(number=1)
    form = {"text": text, "place": f"1:{first.pk}"}
    return play.client(name).post(reverse("forum:reply", args=[first.thread_id]), form, follow=True)


def test_a_vote_that_is_not_counted_comes_as_a_warning(village):
    [message] = reply_from_the_top(village, "Bodo", "Vote: Anke").context["messages"]
    assert (message.level_tag, "not counted" in message.message) == ("warning", True)


def test_each_sentence_of_a_game_in_another_language_is_in_one_language(db, clock):
    roles = {"Anke": "mafioso", **dict.fromkeys(TOWN, "citizen")}
    play = Play(clock, "mafia", roles, options={"start": "day"}, language="de")
    page = reply_from_the_top(play, "Bodo", "[color=blue]Anke[/color]")
    assert "Vote: Anke (can be changed once)" in str(*page.context["messages"])
    assert "Vorwahl: Anke" in play.latest_post.facts
    with translation.override("de"):
        deadline = local_time(play.game.deadline).split()[0]
    assert deadline in BeautifulSoup(page.text, "html.parser").select_one("#posts").text
