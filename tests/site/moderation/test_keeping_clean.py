"""Threads, spammers and suspensions."""

import pytest
from django.test import Client

from forum.actions import editing, follow, hide_post, profile, show_post
from forum.actions.starting import start_conversation, start_topic
from forum.markup import quote
from forum.models import Thread
from moderation.models import Sanction
from moderation.suspensions import log_out_the_suspended
from moderation.threads import purge_deleted_threads
from tests.factories import BoardFactory
from tests.secrecy.twin import picture
from tests.site.moderation.members import conversation, start_game, words


@pytest.fixture
def pills(anna, square):
    return start_topic(anna.user, square.board, "Cheap pills", "Buy now")


def logs_in(person):
    person.user.set_password("a long password")
    person.user.save(update_fields=["password"])
    return Client().post("/accounts/login/", {"login": person.user.username, "password": "a long password"})


def test_an_author_mends_a_title_unless_it_is_locked_and_a_moderator_always_can(anna, bram, mod, pills):
    assert bram.sends("forum:rename", pills, title="Mine").status_code == 403
    anna.sends("forum:rename", pills, title="Rude words")
    assert "Rude words" in bram.reads("forum:search", q="rude")
    anna.posts(pills, "@Bram")
    mod.sends("forum:arrange", pills, change="lock")
    mod.sends("forum:rename", pills, title="Kind words")
    assert "locked" in words(anna.sends("forum:rename", pills, title="Rude again"))
    assert "Rude" not in bram.reads("forum:boards") + bram.reads("forum:notifications")
    assert "Renamed a thread Rude words → Kind words" in mod.reads("log")


def test_only_staff_post_in_a_locked_thread(anna, mod, pills):
    mod.sends("forum:arrange", pills, change="lock")
    assert ['id="reply"' in each.get("forum:thread", pills).text for each in (anna, mod)] == [False, True]
    assert [each.sends("forum:reply", pills, text="Why").status_code for each in (anna, mod)] == [200, 302]


def test_a_hidden_thread_is_gone_until_it_is_put_back(anna, bram, mod, pills):
    anna.posts(pills, "@Bram")
    for _ in range(2):
        assert mod.sends("hide_thread", pills, reason="Spam").status_code == 302
    assert anna.get("forum:thread", pills).status_code == 404
    pages = [bram.reads("forum:boards"), bram.reads("forum:notifications"), bram.reads("forum:search", q="buy")]
    assert "pills" not in " ".join([*pages, bram.reads("forum:persona", anna.persona)])
    assert "Buy now" in mod.reads("hidden_thread", pills)
    assert mod.reads("log").count("Hid a thread Cheap pills Spam") == 1
    mod.sends("hidden_thread", pills, board=pills.board_id)
    assert "Buy now" in bram.reads("forum:thread", pills)


def test_a_deleted_thread_keeps_a_running_games_report_until_the_end(anna, bram, mod, pills):
    game = start_game(mod, anna)
    report = bram.reports(pills.posts.get())
    mod.sends("hide_thread", pills, reason="Spam")
    mod.sends("hidden_thread", pills, delete="1")
    assert "Cheap pills" in mod.reads("hidden_threads")
    mod.sends("hidden_thread", pills, delete="1", understood="on")
    assert mod.get("hidden_thread", pills).status_code == 404
    report.refresh_from_db()
    game.end()
    purge_deleted_threads()
    assert not Thread.objects.filter(pk=pills.pk).exists()
    assert "Deleted a thread Cheap pills" in mod.reads("log")


def test_a_spammer_is_removed_and_brought_back_in_one_step(anna, bram, mod, square, pills):
    talk = start_conversation(anna.user, [bram.persona], "Offer", "Buy privately")
    bram.posts(square, "Good morning")
    anna.posts(square, "Buy here, @Bram")
    mod.upholds(bram.reports(anna.posts(square, "Buy, you turnip")), hide="for_good", hide_reason="Rude")
    for _ in range(2):
        mod.sends("remove_spammer", anna.persona, reason="Spam")
    seen = [bram.reads("forum:thread", each) for each in (square, talk)] + [bram.reads("forum:boards")]
    assert not any("Buy" in page or "pills" in page for page in seen)
    assert "Anna" not in bram.reads("forum:members") + bram.reads("forum:notifications")
    assert bram.get("forum:persona", anna.persona).status_code == 404
    assert anna.get("record").status_code == 302
    assert mod.reads("log").count("Removed as a spammer") == 1

    mod.sends("lift", Sanction.objects.get(kind="spammer"), reason="A mistake")
    page = bram.reads("forum:thread", square)
    assert ("Buy here" in page, "turnip" in page) == (True, False)
    assert "Buy now" in bram.reads("forum:thread", pills)
    assert "Anna" in bram.reads("forum:members", q="ann")
    assert logs_in(anna).status_code == 302


def test_a_spammers_part_in_a_running_game_is_left_alone(anna, bram, mod):
    square, den = start_game(anna, bram, wolves=[anna, bram]).threads
    Thread.objects.filter(pk=square.pk).update(owner="a game")
    anna.posts(square, "[color=red]Bram[/color]")
    anna.posts(den, "Let us eat")
    mod.sends("remove_spammer", anna.persona, reason="Spam")
    assert not anna.persona.posts.filter(hidden=True).exists()


def test_a_suspension_keeps_out_and_says_why_until_it_ends(anna, mod, other_mod, time_machine):
    given = mod.gives(anna, "suspension", "Threats")
    assert anna.get("record").status_code == 302
    refusal = logs_in(anna)
    assert (refusal.status_code, "Threats" in words(refusal)) == (403, True)
    time_machine.move_to(given.expires_at)
    assert logs_in(anna).status_code == 302
    assert "cannot be suspended" in words(mod.sends("member", other_mod.persona, kind="suspension", reason="No"))


def test_a_suspended_player_plays_the_game_out(anna, bram, mod, square):
    game = start_game(anna, bram, anonymous=True)
    mod.gives(anna, "suspension")
    assert anna.sends("forum:reply", game.threads[0], text="I vote").status_code == 302
    assert "banned from posting" in words(anna.sends("forum:reply", square, text="Hello"))
    game.end()
    log_out_the_suspended()
    assert anna.get("record").status_code == 302


def test_a_banned_member_is_told_before_writing(anna, bram, mod, square):
    talk = conversation(anna, bram)
    mod.gives(anna, "ban", "For shouting")
    for page in (("thread", square), ("thread", talk), ("new_topic", square.board), ("new_conversation",)):
        assert "For shouting" in anna.reads(f"forum:{page[0]}", *page[1:])
    assert "For shouting" not in bram.reads("forum:thread", square)


def test_a_hidden_post_leaves_its_quotes_and_takes_its_picture(anna, bram, square):
    drawing = profile.upload_picture(anna.user, picture(), square)
    rude = anna.posts(square, f"You turnip [img]{drawing.get_absolute_url()}[/img]")
    answer = bram.posts(square, f"{quote('Anna', rude.pk, rude.source)} Well!")
    editing.edit(bram.user, answer, f"{answer.source} Really!")
    hide_post(rude)
    anna.posts(square, quote("Bram", answer.pk, answer.source))
    assert "turnip" not in bram.reads("forum:thread", square) + bram.reads("forum:history", answer)
    assert bram.get("forum:picture", drawing).status_code == 404
    show_post(rude)
    assert bram.reads("forum:thread", square).count("turnip") == 3
    assert bram.get("forum:picture", drawing).status_code == 200


def test_a_thread_that_moves_to_the_staffs_board_is_closed_to_its_followers(anna, bram, mod, pills):
    follow(bram.user, pills)
    mod.sends("forum:arrange", pills, change="move", board=BoardFactory(name="Backstage", staff_only=True).pk)
    assert f"{pills.board} → Backstage" in mod.reads("log")
    mod.sends("forum:reply", pills, text="Watch @Anna")
    assert not anna.user.notifications.exists()
    assert not bram.user.notifications.exists()
    assert "Backstage" not in bram.reads("forum:boards")
    assert [("pills" in each.reads("forum:search", q="watch")) for each in (bram, mod)] == [False, True]
    assert [each.get("forum:news", pills, after=99).status_code for each in (bram, mod)] == [404, 204]


def test_pinned_threads_come_first_on_the_forums_page(anna, mod, pills, time_machine):
    mod.sends("forum:arrange", pills, change="pin")
    time_machine.shift(60)
    for number in range(4):
        start_topic(mod.user, pills.board, f"Newer {number}", "Hello")
    page = anna.reads("forum:boards")
    assert page.index("Cheap pills") < page.index("Newer")


def test_a_reporter_is_thanked_on_a_page_of_its_own(bram, pills):
    sent = bram.sends("report_post", pills.posts.get(), reason="Spam")
    assert words(bram.client.get(sent.url)).startswith("Report a post Thank you.")
