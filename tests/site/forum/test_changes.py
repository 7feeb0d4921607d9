"""Edits, hidden posts and reactions, and how an open page learns of them."""

import pytest
from bs4 import BeautifulSoup

from forum import actions
from forum.actions.editing import edit
from forum.actions.reactions import react
from forum.policy import NotAllowed


def buttons(page):
    return [(each.text, each.get("aria-pressed")) for each in page.select(".post .reactions > :not(a)")]


@pytest.mark.parametrize("page", ["1", "last"])
def test_a_poll_brings_each_change_on_its_page_once(topic, anna, chatter, see, client_of, page):
    chatter(topic, 20)
    post = actions.reply(anna, topic, "Frist")
    chatter(topic, 9)
    poll = see(None, topic.get_absolute_url(), page=page).select_one("#poll")["hx-get"]
    for change, shown in (
        (lambda: edit(anna, post, "First"), "First"),
        (lambda: react(anna, post, "👍"), "👍 1"),
        (lambda: actions.hide_post(post), "hidden by a moderator"),
    ):
        change()
        answer = client_of(None).get(poll).text
        assert shown in answer
        assert answer.count("<article") == 1
        poll = BeautifulSoup(answer, "html.parser").select_one("#poll")["hx-get"]
        assert client_of(None).get(poll).status_code == 204


def test_one_reaction_each_which_can_be_changed_and_taken_back(topic, anna, bram, see, client_of):
    post = actions.reply(anna, topic, "I am no wolf")
    address = f"/p/{post.pk}/reactions/"
    for user, emoji in ((anna, "👍"), (bram, "👍"), (bram, "🤔"), (bram, "🤔")):
        assert client_of(user).post(address, {"emoji": emoji}).status_code == 302
    assert buttons(see(bram, post.get_absolute_url())) == [("👍 1", "false"), ("🤔 1", "true")]
    assert buttons(see(None, post.get_absolute_url())) == [("👍 1", None), ("🤔 1", None)]
    assert [row.text.split() for row in see(None, address).select("form .rows li")] == [["👍", "Anna"], ["🤔", "Bram"]]
    assert "Choose one of the reactions" in client_of(bram).post(address, {"emoji": "Cleo is a wolf"}).text
    client_of(bram).post(address, {"emoji": ""})
    assert buttons(see(bram, post.get_absolute_url())) == [("👍 1", "false")]


def test_no_reaction_reaches_a_hidden_post(topic, anna, cleo):
    post = actions.reply(anna, topic, "Hello")
    actions.hide_post(post)
    with pytest.raises(NotAllowed):
        react(cleo, post, "👎")
