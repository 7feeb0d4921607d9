"""Somebody who cannot write is told so in time, and keeps what was typed."""

import pytest

from forum.actions import hide_post
from tests.site.moderation.members import words


@pytest.mark.parametrize("route", ["sharing:upcoming", "forum:profile_settings", "planning:announce"])
def test_a_ban_is_told_before_anything_is_typed(anna, bram, mod, square, route):
    mod.gives(anna, "ban", "For shouting")
    assert ["For shouting" in each.reads(route) for each in (anna, bram)] == [True, False]


def test_a_reply_to_a_thread_that_was_hidden_meanwhile_comes_back(anna, mod, square):
    mod.sends("hide_thread", square, reason="Spam")
    answer = anna.sends("forum:reply", square, text="My long <b>answer")
    assert answer.status_code == 404
    assert "Nothing was sent" in words(answer)
    assert "My long &lt;b&gt;answer</textarea>" in answer.text
    assert "Nothing was sent" not in words(anna.get("forum:thread", square))


def test_an_edit_of_a_post_that_was_hidden_meanwhile_comes_back(anna, square):
    hide_post(post := anna.posts(square, "Turnip"))
    assert "Sorry</textarea>" in anna.sends("forum:edit", post, text="Sorry").text
