"""What is hidden, closed or blocked does not come back by another way."""

import pytest

from forum.actions import editing, hide_post, show_post
from forum.actions.boards import save_board
from forum.actions.hidden_quotes import quotable_source
from forum.actions.profile import set_block
from forum.actions.starting import start_conversation, start_topic
from forum.markup import quote
from forum.unread import unread_counts
from moderation.models import Sanction
from tests.factories import BoardFactory
from tests.site.moderation.members import Person, words

RUDE = "You are a turnip, and so is [b]all[/b] your family"


@pytest.fixture
def cleo():
    return Person("Cleo")


@pytest.fixture
def pills(anna, square):
    return start_topic(anna.user, square.board, "Cheap pills", "Buy now, @Bram")


@pytest.mark.parametrize(
    "shape", ["{0}Well!", "Well! [spoiler]{0}[/spoiler]", "Well! [quote=Anna post={1}]a turnip, never closed"]
)
def test_quoting_a_quote_gives_no_hidden_text(anna, bram, square, shape):
    rude = anna.posts(square, RUDE)
    answer = bram.posts(square, shape.format(quote("Anna", rude.pk, rude.source), rude.pk))
    assert quotable_source(answer) == answer.source
    hide_post(rude)
    text = bram.sends("forum:quote", square, quote=answer.pk).json()["text"]
    assert ("turnip" in text, "[…]" in text, "Well!" in text) == (False, True, True)


@pytest.mark.parametrize(
    ("typed", "goes"),
    [
        ("[quote=anna]a Turnip[/quote]", True),
        ("[quote]You are a turnip and so is all[/quote]", True),
        ("[quote]a turnip[/quote]", False),
        ("[quote=Cleo]You are a turnip and so is all[/quote]", False),
        ("[quote=Anna]I grow a turnip[/quote]", False),
    ],
)
def test_a_quote_typed_by_hand_goes_if_it_is_plainly_of_the_hidden_post(anna, bram, square, typed, goes):
    rude = anna.posts(square, RUDE)
    answer = bram.posts(square, typed)
    editing.edit(bram.user, answer, f"{typed} Well!")
    hide_post(rude)
    bram.posts(square, typed)
    for page in (bram.reads("forum:thread", square), bram.reads("forum:history", answer), quotable_source(answer)):
        assert ("turnip" not in page.lower()) == goes
    show_post(rude)
    assert "[…]" not in bram.reads("forum:thread", square)


def test_notifications_go_when_their_thread_moves_to_the_staff(anna, bram, mod, pills):
    anna.posts(pills, "@Maud")
    mod.sends("forum:arrange", pills, change="move", board=BoardFactory(staff_only=True).pk)
    assert not bram.user.notifications.exists()
    mod.sends("forum:rename", pills, title="Ban Bram?")
    assert ["Ban Bram?" in each.reads("forum:notifications") for each in (bram, mod)] == [False, True]


def test_notifications_go_when_their_board_is_closed(bram, pills):
    assert bram.user.notifications.exists()
    pills.board.staff_only = True
    save_board(pills.board)
    assert not bram.user.notifications.exists()


def test_a_former_moderator_is_not_told_a_new_title(mod, other_mod):
    talk = start_topic(mod.user, BoardFactory(staff_only=True), "Staff talk", "@Otto")
    other_mod.user.is_moderator = False
    other_mod.user.save()
    mod.sends("forum:rename", talk, title="About Otto")
    assert "About Otto" not in other_mod.reads("forum:notifications")


def test_only_staff_are_mentioned_on_the_staffs_board(bram, mod, other_mod):
    talk = start_topic(mod.user, BoardFactory(staff_only=True), "Staff talk", "@Otto, watch @Bram")
    assert talk.posts.get().html.count("mention") == 1
    assert mod.get("forum:mentions", thread=talk.pk, q="").json() == {"names": ["Maud", "Otto"]}


def test_an_author_cannot_undo_a_moderators_title(anna, mod, pills):
    mod.sends("forum:rename", pills, title="Kind words")
    assert "A moderator has set this title" in words(anna.sends("forum:rename", pills, title="Cheap pills"))
    assert mod.sends("forum:rename", pills, title="Kinder words").status_code == 302


def test_a_spammers_name_and_messages_go_and_come_back(anna, bram, mod, square):
    start_conversation(anna.user, [bram.persona], "Offer", "Buy privately")
    anna.sends("forum:reactions", hello := bram.posts(square, "Good morning"), emoji="👍")
    anna.posts(square, "Buy here")
    pages = [("boards",), ("inbox",), ("thread", square), ("activity", square), ("reactions", hello)]

    def traces():
        named = ["Anna" in bram.reads(f"forum:{route}", *things) for route, *things in pages]
        return [*named, "Offer" in bram.reads("forum:inbox"), bool(unread_counts(bram.user).inbox)]

    mod.sends("remove_spammer", anna.persona, reason="Spam")
    assert not any(traces())
    mod.sends("lift", Sanction.objects.get(), reason="A mistake")
    assert all(traces())


def test_a_group_started_by_someone_blocked_is_in_the_inbox_once_a_third_has_written(anna, bram, cleo):
    talk = start_conversation(anna.user, [bram.persona, cleo.persona], "Party", "Come")
    set_block(bram.user, anna.user, blocked=True)
    bram.posts(talk, "No")
    anna.posts(talk, "Do come")
    assert ("Party" in bram.reads("forum:inbox"), unread_counts(bram.user).inbox) == (False, 0)
    cleo.posts(talk, "I will")
    assert ("Party" in bram.reads("forum:inbox"), unread_counts(bram.user).inbox) == (True, 1)


def test_someone_blocked_reacts_like_anyone_and_the_blocker_does_not_see_it(anna, bram, cleo, square):
    hello = bram.posts(square, "Good morning")
    set_block(bram.user, anna.user, blocked=True)
    assert [each.sends("forum:reactions", hello, emoji="👎").status_code for each in (anna, cleo)] == [302, 302]
    assert ["Anna" in each.reads("forum:reactions", hello) for each in (anna, bram, cleo)] == [True, False, True]
    assert ["👎 2" in each.reads("forum:thread", square) for each in (anna, bram, cleo)] == [True, False, True]
    assert "👎 1" in bram.reads("forum:thread", square)
