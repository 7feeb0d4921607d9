"""What policies add to a page arrives as HTML, and the test client notices when it does not."""

import pytest
from django.urls import reverse
from django.utils.safestring import mark_safe

from forum import actions
from forum.actions.starting import start_conversation
from forum.policy import ThreadPage
from tests.play import member


@pytest.fixture
def policy():
    """Leaves the site's own policies in place."""


def test_a_practice_game_has_a_button_to_move_on_under_the_story(client_of, clock, see):
    start = client_of(member("Nova")).post("/practice/", {"ruleset": "mafia", "part": "citizen"}, follow=True)
    assert see(member("Nova"), start.request["PATH_INFO"]).select(".thread-main form.practice-guide button")


def test_a_conversation_with_a_leader_and_a_third_person_links_to_the_private_vote(mafia, see):
    game = mafia(["Bodo", "Cora", "Dirk", "Elke"], Anke="mafioso")
    others = [actions.own_persona(user) for user in (game.leader, member("Outsider"))]
    thread = start_conversation(member("Bodo"), others, "A question", "Hello")
    link = see(member("Bodo"), thread.get_absolute_url()).select_one(".reply-extras a")
    assert link["href"] == game.player("Bodo").thread.get_absolute_url()


@pytest.mark.parametrize("panel", [["" + mark_safe("<p>")], mark_safe("<p>")])
def test_a_page_takes_only_lists_of_rendered_html(panel):
    with pytest.raises(TypeError, match="rendered"):
        ThreadPage(panel=panel)


def test_the_client_accepts_tags_that_were_sent_or_stored(topic, anna, narrator, see, client_of):
    actions.publish(topic, narrator, '<b id="x">')
    assert '<b id="x">' in see(anna, topic.get_absolute_url()).text
    assert "&lt;i&gt;" in client_of(anna).post(reverse("forum:preview"), {"text": "<i>"}).text


def test_the_client_fails_on_tags_that_nobody_typed(topic, anna, see, monkeypatch):
    monkeypatch.setattr("forum.pages.thread._bar", lambda *_: "<nav>Options</nav>")
    with pytest.raises(AssertionError, match="shows HTML as text: <nav>"):
        see(anna, topic.get_absolute_url())
