from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from forum import actions as forum
from forum.actions.starting import start_topic
from forum.models import Post
from tests.factories import BoardFactory
from tests.play import announce, member
from werewolf.accounts.joining import members_only
from werewolf.sharing.models import PlannedGame

pytestmark = pytest.mark.usefixtures("db", "clock")
DECK = ["mafioso"] + ["citizen"] * 4


def preview(page):
    return {tag["property"]: tag["content"] for tag in BeautifulSoup(page.text, "html.parser").select("meta[property]")}


def entries(page):
    assert page["Content-Type"].startswith("application/atom+xml")
    found = ElementTree.fromstring(page.content).findall("{*}entry")
    assert all(each.find("{*}" + name) is not None for each in found for name in ("id", "updated", "author"))
    return [(each.findtext("{*}title"), each.findtext("{*}summary")) for each in found]


def test_a_link_to_a_game_has_a_preview_and_a_feed(client, settings):
    game = announce("mafia", DECK, title='"Moon" <b>')
    page = client.get(game.get_absolute_url(), follow=True)
    tags = preview(page)
    assert tags["og:title"] == 'Sign-up: "Moon" <b>'
    assert tags["og:description"].startswith("Mafia: Citizens against")
    assert tags["og:url"] == settings.SITE_URL + game.signup_thread.get_absolute_url()
    assert tags["og:image"].startswith(settings.SITE_URL + "/static/")
    assert f"/feeds/thread/{game.signup_thread_id}/" in page.text


def test_what_is_not_public_has_neither_even_for_its_readers(client, client_of):
    game, leader = announce("mafia", DECK, board=BoardFactory(members_only=True)), client_of(member("Leader"))
    assert preview(client.get(game.get_absolute_url(), follow=True))["og:title"] == "Werewolf"
    assert not preview(leader.get(game.get_absolute_url(), follow=True))
    assert entries(leader.get("/feeds/games/")) == []
    assert leader.get(f"/feeds/board/{game.board_id}/").status_code == 404
    assert leader.get(f"/feeds/thread/{game.signup_thread_id}/").status_code == 404
    assert game.title not in client.get("/upcoming/").text
    members_only.remember(True)
    assert leader.get("/feeds/games/").status_code == 404


def test_feeds_hold_text_without_spoilers_or_hidden_posts(client, clock):
    game = announce("mafia", DECK)
    clock.shift(1)
    topic = start_topic(member("Anna"), game.board, "Café \uffff", "[b]Hi[/b] <i> [spoiler]It was Bo[/spoiler]")
    Post.objects.filter(pk=forum.reply(member("Bo"), topic, "Spam").pk).update(hidden=True)
    assert entries(client.get(f"/feeds/thread/{topic.pk}/")) == [("#1 Anna", "Hi &lt;i&gt;")]
    titles = [title.strip() for title, _summary in entries(client.get(f"/feeds/board/{game.board_id}/"))]
    assert titles == ["Café", "Sign-up: Full moon"]
    assert entries(client.get("/feeds/games/")) == [("Full moon", "Mafia")]


def queue(client):
    return [plan.title for plan in client.get("/upcoming/").context["plans"]]


def test_leaders_queue_by_planned_start_until_they_announce(client, client_of, clock):
    anna, bo = client_of(member("Anna")), client_of(member("Bo"))
    for _twice in range(2):
        anna.post("/upcoming/", {"title": "Summer", "starts_on": "2027-07-01"})
    bo.post("/upcoming/", {"title": "Spring", "starts_on": "2027-04-01"})
    assert queue(client) == ["Spring", "Summer"]
    own = f"/upcoming/{PlannedGame.objects.get(title='Summer').pk}/"
    assert 'value="2027-07-01"' in anna.get(own).text
    anna.post(own, {"title": "Winter", "starts_on": "2027-03-02"})
    assert queue(client) == ["Winter", "Spring"]
    announce("mafia", DECK, leader=member("Bo"), title="spring")
    assert queue(client) == ["Winter"]
    clock.shift(16 * 24 * 3600)
    assert queue(client) == []


def test_the_limits_of_the_queue_keep_what_was_typed(client_of):
    anna = client_of(member("Anna"))
    assert "between today" in anna.post("/upcoming/", {"title": "Old", "starts_on": "2020-01-01"}).text
    pages = [anna.post("/upcoming/", {"title": f"Game {n}", "starts_on": "2027-07-01"}) for n in range(4)]
    assert "three games" in pages[-1].text
    assert 'value="Game 3"' in pages[-1].text
    withdraw = {"withdraw": PlannedGame.objects.first().pk}
    client_of(member("Bo")).post("/upcoming/", withdraw)
    assert len(queue(anna)) == 3
    client_of(member("Mo", is_moderator=True)).post("/upcoming/", withdraw)
    assert len(queue(anna)) == 2
