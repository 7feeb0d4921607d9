"""Moderation as it shows on the forum's own pages."""

import pytest

from forum.models import Post, Thread
from tests.site.moderation.members import address, conversation, words


@pytest.mark.parametrize("way", ["reply", "message", "edit", "topic", "conversation", "signature"])
def test_a_ban_refuses_every_way_to_write_with_its_reason_and_keeps_the_text(mod, anna, bram, square, way):
    post, talk = anna.posts(square, "Hello"), conversation(anna, bram)
    route, *things = {
        "reply": ["forum:reply", square],
        "message": ["forum:reply", talk],
        "edit": ["forum:edit", post],
        "topic": ["forum:new_topic", square.board],
        "conversation": ["forum:new_conversation"],
        "signature": ["forum:profile_settings"],
    }[way]
    mod.gives(anna, "ban", "Too many turnips")
    page = words(anna.sends(route, *things, text="One more thing", title="News", to="Bram"))
    assert "Too many turnips" in page
    assert "One more thing" in page
    assert list(Post.objects.values_list("source", flat=True)) == ["Hello"]
    assert Thread.objects.count() == 2


def test_a_posts_menu_offers_a_report_to_other_members(anna, bram, square, client):
    link = address("report_post", bram.posts(square, "Hello"))
    pages = [browser.get(square.get_absolute_url()).text for browser in (anna.client, bram.client, client)]
    assert [link in page for page in pages] == [True, False, False]


def test_a_hidden_post_leaves_the_thread_and_the_search(mod, anna, bram, square):
    post = bram.posts(square, "You rotten turnip")
    assert "rotten" in anna.reads("forum:search", q="turnip")
    mod.upholds(anna.reports(post), hide="for_good", hide_reason="Insults")
    assert "rotten" not in anna.reads("forum:thread", square) + anna.reads("forum:search", q="turnip")


def test_a_profile_leads_only_a_moderator_to_the_record(mod, anna, bram):
    link = address("member", bram.persona)
    assert [link in person.get("forum:persona", bram.persona).text for person in (mod, anna)] == [True, False]


def test_arranging_a_thread_is_logged(mod, square):
    for change in ("pin", "unpin", "lock", "unlock", "move"):
        mod.sends("forum:arrange", square, change=change, board=square.board_id)
    log = mod.reads("log")
    assert all(f"{deed} a thread The square Maud" in log for deed in ("Pinned", "Unpinned", "Locked", "Unlocked"))
    assert f"Moved a thread The square {square.board} → {square.board} Maud" in log
