"""The leader's time zone is UTC here, and Amsterdam's 20:30 is 19:30."""

import pytest

from tests.site.desk.leader import Leader
from werewolf.accounts.models import User


@pytest.fixture
def leader(game):
    User.objects.filter(username="Leader").update(time_zone="UTC")
    return Leader(game)


def test_a_pause_is_announced_and_no_deadline_passes_during_it(game, leader):
    leader.rules("pause", "Christmas")
    assert "paused" in game.latest_post.source
    assert "Christmas" in game.latest_post.facts
    game.wait(days=3)
    game.answer(Cas="Gus")
    assert "The game is paused" in leader.reads()
    assert 'value="2027-03-04T19:30"' in leader.client.get(leader.url("resume")).content.decode()
    leader.rules("resume", deadline="2027-03-05T19:30")
    assert "The pause is over" in game.latest_post.source
    game.finish_phase()
    assert game.deaths == [("Gus", "hanged")]


def test_a_pause_outlasts_a_result_that_is_taken_back(game, leader):
    game.finish_phase(Cas="Gus")
    leader.rules("pause")
    leader.rules("retract")
    game.wait(days=3)
    assert (game.game.clock, game.deaths) == ("paused", [])


def test_a_pause_outlasts_an_entered_shot(game, leader):
    game.finish_phase(Cas="Eva")
    leader.rules("pause")
    leader.rules("enter_answer", question=f"{game.player('Eva').seat}:shoot", target_1=0)
    game.wait(days=3)
    assert (game.game.clock, game.deaths) == ("paused", [("Eva", "hanged"), ("Anna", "shot")])


def test_a_pause_cannot_lift_a_cutoff_that_has_passed(game, leader):
    game.clock.move_to(game.game.deadline)
    assert "not possible" in leader.reads("pause")


@pytest.mark.parametrize(("deadline", "word"), [("2027-03-09T12:00", "extended"), ("2027-03-01T12:00", "shortened")])
def test_a_moved_deadline_is_announced_and_kept(game, leader, deadline, word):
    leader.rules("deadline", deadline=deadline)
    assert word in game.latest_post.source
    assert f"{game.game.deadline:%Y-%m-%dT%H:%M}" == deadline
    game.reach_deadline()
    assert game.context.view().step.pace == "gap"


@pytest.mark.parametrize("deadline", ["2027-03-01T08:00", "2030-01-01T12:00", "tomorrow", "", "0001-01-01T00:00"])
def test_a_deadline_that_makes_no_sense_is_refused(leader, deadline):
    assert leader.previews("deadline", deadline=deadline)[1]["seen"] == ""


def test_a_time_that_the_clock_change_skips_is_refused(game):
    User.objects.filter(username="Leader").update(time_zone="Europe/Amsterdam")
    page, fields = Leader(game).previews("deadline", deadline="2027-03-28T02:30")
    assert "may not exist" in page
    assert not fields["seen"]


def test_a_shortened_night_shortens_the_night_ban(mafia):
    game = mafia(["B", "C", "D", "E", "F"], Anna="mafioso")
    User.objects.filter(username="Leader").update(time_zone="UTC")
    assert game.game.night_ban_until.day == 2
    Leader(game).rules("deadline", deadline="2027-03-01T23:00")
    assert game.game.night_ban_until == game.game.deadline


@pytest.fixture
def held(game):
    game.answer(Cas="Gus")
    game.clock.move_to(game.game.deadline)
    game.wait(hours=1)
    assert game.game.clock == "held"
    return game


def test_a_held_game_can_be_closed(held, leader):
    assert "The game is on hold" in leader.reads()
    assert "Gus" in leader.rules("close")
    held.reach_deadline()
    assert held.deaths == [("Gus", "hanged")]


def test_a_held_game_can_be_extended(held, leader):
    leader.rules("deadline", deadline="2027-03-10T19:30")
    held.answer(Dina="Fay", Eva="Fay")
    held.finish_phase()
    assert held.deaths == [("Fay", "hanged")]
