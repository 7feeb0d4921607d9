from datetime import timedelta

import pytest
from django.urls import reverse

from forum import actions as forum
from forum.policy import NotAllowed
from tests.play import Play, member
from tests.site.desk.leader import Leader

CAP = {"post_cap": 2, "cap_lifted_minutes": 30}
OTHERS = ["Cas", "Dina", "Eef", "Finn", "Gijs"]


@pytest.fixture
def play(mafia):
    return mafia(OTHERS, Anna="mafioso", options={"start": "day", "idlers": "stay"}, house_rules=CAP)


def use_up(play, name):
    play.say(name, "One")
    play.say(name, "Two")
    with pytest.raises(NotAllowed, match="no posts left"):
        play.say(name, "Three")


def test_a_player_sees_what_he_has_left_and_keeps_the_text_that_is_one_too_many(play):
    play.say("Cas", "One")
    assert "Posts left in this phase: 1 of 2." in play.page("Cas")
    assert "Posts left in this phase: 2 of 2." in play.page("Dina")
    play.say("Cas", "Two")
    assert "You can post freely from" in play.page("Cas")
    page = play.client("Cas").post(reverse("forum:reply", args=[play.game.thread_id]), {"text": "My long case"}).text
    assert page.count("no posts left") == 1
    assert "My long case" in page
    assert play.latest_post.source == "Two"


def test_the_cap_never_stops_a_vote_but_repeating_one_is_no_way_round_it(play):
    use_up(play, "Cas")
    assert play.say("Cas", "[color=blue]Anna[/color]").is_vote
    with pytest.raises(NotAllowed, match="no posts left"):
        play.say("Cas", "And another thing. [color=blue]Anna[/color]")
    assert play.say("Cas", "[color=red]Anna[/color]").is_vote


def test_nor_does_it_stop_a_free_vote_or_an_unvote(db, clock):
    play = Play(clock, "composed", {"Anna": "mafia"} | dict.fromkeys(OTHERS, "town"), house_rules=CAP)
    use_up(play, "Cas")
    for vote in ("Vote: Anna", "Unvote", "Vote: Anna", "Vote: Dina"):
        assert play.say("Cas", f"[b]{vote}[/b]").is_vote
    with pytest.raises(NotAllowed, match="no posts left"):
        play.say("Cas", "And another thing.\n[b]Vote: Dina[/b]")
    assert play.say("Cas", "Unvote").is_vote
    with pytest.raises(NotAllowed, match="no posts left"):
        play.say("Cas", "And a last thing.\nUnvote")


def test_it_is_lifted_near_the_deadline_and_starts_afresh_each_day(play):
    use_up(play, "Cas")
    lifted = play.game.deadline - timedelta(minutes=30)
    play.clock.move_to(lifted - timedelta(seconds=1))
    with pytest.raises(NotAllowed, match="no posts left"):
        play.say("Cas", "Not yet")
    play.clock.move_to(lifted)
    play.say("Cas", "At last")
    assert "osts left" not in play.page("Cas")
    play.reach_deadline()
    play.reach_deadline()
    use_up(play, "Cas")


def test_it_holds_during_a_pause_that_outlasts_the_deadline_and_never_for_the_leader(play):
    Leader(play).rules("pause")
    play.wait(hours=12)
    use_up(play, "Cas")
    for text in ("One", "Two", "Three"):
        play.say("Leader", text)


def test_it_leaves_private_votes_and_rooms_alone(weerwolven):
    play = weerwolven(OTHERS, Anna="wolf", house_rules=CAP)
    for name in ("Anna", "Cas"):
        use_up(play, name)
    forum.reply(member("Anna"), play.room("wolves"), "Alone here")
    play.finish_phase(Cas="Dina")
    assert "osts left" not in play.page("Dina")
    play.say("Dina", "Farewell")
    use_up(play, "Cas")
