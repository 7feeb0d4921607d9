"""What a leader's corrections of a night tell him and his players."""

from datetime import timedelta

import pytest

from tests.site.composed.test_night import night_with, own_page, pick, rule
from tests.site.desk.leader import Leader


def latest(play, name):
    return play.player(name).thread.posts.latest("number").source


def test_taking_back_a_dawn_names_every_private_result_and_tells_each_holder(db, clock):
    play = night_with(clock, Bert="town cop", Cas="cult cult_leader", Dirk="town messenger", Gus="town")
    play.answer(Bert="Ann", Cas="Dirk")
    pick(play, "Dirk", "messenger", "Eva", text="Beware")
    play.reach_deadline()
    warning = Leader(play).rules("retract").partition("have been told this already")[2]
    for secret in ("Bert is told: Cop: Ann is not town.", "“Beware”", "Dirk is told: Your card has changed"):
        assert secret in warning
    assert "Taken back: Cop: Ann is not town." in latest(play, "Bert")
    assert "Taken back: A messenger has come to you." in latest(play, "Eva")
    assert "You are again: town messenger." in latest(play, "Dirk")
    assert "Taken back" not in play.told("Fay")


@pytest.mark.parametrize("card", ["cult cult_leader", "town neighborizer"])
def test_whoever_dies_that_night_is_not_told_who_joined_him(db, clock, card):
    play = night_with(clock, Cas=card, Gus="town")
    play.answer(Ann="Cas", Cas="Dirk")
    before = play.told("Cas")
    play.reach_deadline()
    assert "is open to" in play.told("Dirk")
    assert "Dirk" not in play.told("Cas").removeprefix(before)


@pytest.fixture
def late(db, clock):
    play = night_with(clock, Bert="town witch")
    play.answer(Ann="Cas")
    play.reach_deadline()
    return play


def moved(play, minutes):
    return (play.game.deadline + timedelta(minutes=minutes)).replace(second=0, microsecond=0)


@pytest.mark.parametrize(("minutes", "word"), [(-5, "shortened"), (30, "extended")])
def test_moving_the_late_step_leaves_the_night_closed(late, minutes, word):
    deadline = moved(late, minutes)
    Leader(late).rules("deadline", deadline=deadline.isoformat())
    assert (word in late.latest_post.source, late.game.deadline) == (True, deadline)
    assert "Not counted" in late.write("Ann", "Dirk")
    late.reach_deadline()
    assert late.deaths == [("Cas", "killed")]


def test_pausing_the_late_step_leaves_the_night_closed(late):
    Leader(late).rules("pause")
    assert "Not counted" in late.write("Ann", "Dirk")
    late.answer(Bert="poison Dirk")


def test_the_leader_can_choose_to_reopen_the_night_and_is_warned_of_what_the_witch_knows(late):
    page = Leader(late).rules("deadline", deadline=moved(late, -5).isoformat(), reopen="on")
    assert "Bert is told: Tonight's victim: Cas." in page
    assert "reopened the night" in late.latest_post.source
    late.finish_phase(Ann="Dirk")
    assert late.deaths == [("Dirk", "killed")]


def test_a_result_that_is_typed_is_kept_when_a_death_is_added(db, clock):
    page = rule(night_with(clock), "add_death", "Eva", text="You saw a light.")
    assert "The leader adds a death: Eva." in page
    assert ("has not been sent" in page, "You saw a light.</textarea>" in page) == (True, True)


def test_a_messenger_who_changes_the_choice_finds_the_text_in_its_box(db, clock):
    play = night_with(clock, Bert="town messenger")
    pick(play, "Bert", "messenger", "Eva", text="First try")
    pick(play, "Bert", "messenger", "Eva", text="Beware <of> Ann")
    assert "Beware &lt;of&gt; Ann</textarea>" in own_page(play, "Bert")
