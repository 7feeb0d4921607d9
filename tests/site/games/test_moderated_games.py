"""What staff can do to a game that somebody has announced."""

from datetime import timedelta

import pytest
from django.utils import timezone

from forum.actions.boards import delete_board
from forum.policy import NotAllowed
from moderation.models import Sanction
from tests.factories import BoardFactory
from tests.play import Play, announce, member
from tests.site.moderation.members import Person, words
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.signup import announcing, signups
from werewolf.sharing import queue

ROLES = dict.fromkeys(["Anna", "Bram", "Cas", "Dina"], "citizen") | {"Eva": "mafioso"}


@pytest.fixture
def mod(db):
    return Person("Maud", is_moderator=True)


@pytest.fixture
def spammer(db):
    return Person("Sam")


@pytest.fixture
def casino(spammer):
    return announce("mafia", ROLES.values(), leader=spammer.user, title="CASINO game")


def shown(client, text):
    return [text in client.get(page).text for page in ("/", "/boards/", "/upcoming/", "/feeds/games/")]


def test_a_spammers_game_and_plan_go_and_come_back(client, mod, spammer, casino):
    queue.plan(spammer.user, title="CASINO later", note="", starts_on=timezone.localdate() + timedelta(9))
    mod.sends("remove_spammer", spammer.persona, reason="Spam")
    assert not any(shown(client, "CASINO"))
    assert Person("Newcomer").get("games:game", casino).status_code == 404
    mod.sends("lift", Sanction.objects.get(), reason="A mistake")
    assert all(shown(client, "CASINO game"))
    assert "CASINO later" in client.get("/upcoming/").text


def test_a_game_that_somebody_else_leads_too_stays(client, mod, spammer, casino):
    casino.leaders.add(member("Honest"))
    mod.sends("remove_spammer", spammer.persona, reason="Spam")
    assert all(shown(client, "CASINO game")[:3])


def test_a_hidden_game_is_not_dealt_deleted_or_put_elsewhere(mod, spammer, casino, time_machine):
    announcing.amend(casino.pk, {"deal_at": timezone.now() + timedelta(hours=1)})
    for name in ROLES:
        signups.sign_up(casino.pk, member(name), "join")
    mod.sends("remove_spammer", spammer.persona, reason="Spam")
    time_machine.move_to(timezone.now() + timedelta(hours=1, minutes=1))
    close_due_phases()
    casino.refresh_from_db()
    assert (casino.status, casino.due_at) == ("signup", None)
    with pytest.raises(NotAllowed):
        delete_board(casino.board)
    tries = [{"delete": "1", "understood": "on"}, {"board": BoardFactory().pk}, {"board": casino.board_id}]
    assert [mod.sends("hidden_thread", casino.signup_thread, **each).status_code for each in tries] == [200, 200, 302]


@pytest.mark.parametrize("typed", ["Quiet village", "Sign-up: Quiet village"])
def test_renaming_the_sign_up_renames_the_game(client, mod, casino, typed):
    mod.sends("forum:rename", casino.signup_thread, title=typed)
    casino.refresh_from_db()
    assert (casino.title, casino.signup_thread.title) == ("Quiet village", "Sign-up: Quiet village")
    assert not any(shown(client, "CASINO"))
    assert "CASINO game → " in mod.reads("log")
    with pytest.raises(NotAllowed, match="A moderator has set this title"):
        announcing.amend(casino.pk, {"title": "CASINO game"})


def test_a_title_too_long_for_a_game_changes_nothing(client, mod, casino):
    assert "at most 120" in words(mod.sends("forum:rename", casino.signup_thread, title="x" * 121))
    assert all(shown(client, "CASINO game"))


def test_staff_cancel_an_undealt_game_and_can_then_hide_it(client, mod, casino):
    thread = casino.signup_thread
    assert "Hide or delete" not in mod.reads("forum:arrange", thread)
    for _ in range(2):
        assert mod.sends("cancel_game", thread, reason="No game at all").status_code == 302
    assert "A moderator has cancelled the game. No game at all" in mod.reads("forum:thread", thread)
    assert mod.reads("log").count("Cancelled a game") == 1
    assert "Hide or delete" in mod.reads("forum:arrange", thread)
    mod.sends("hide_thread", thread, reason="Spam")
    assert not any(shown(client, "CASINO"))


def test_a_dealt_game_is_only_renamed(mod, spammer, time_machine):
    play = Play(time_machine, "mafia", ROLES, leader=spammer.user)
    assert mod.sends("cancel_game", play.game.signup_thread, reason="Spam").status_code == 404
    mod.sends("forum:rename", play.game.thread, title="Quiet village")
    mod.sends("remove_spammer", spammer.persona, reason="Spam")
    game = play.game
    assert (game.status, game.title, game.signup_thread.title) == ("running", "Quiet village", "Sign-up: Quiet village")
    assert game.signup_thread.board == game.board
