from datetime import UTC, datetime, timedelta

import pytest
from django.core import mail

from forum.models import Notification
from tests.factories import UserFactory
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.deadlines.reminders import send_reminders
from werewolf.games.models import Story
from werewolf.games.results import progress

VILLAGERS = ["Cas", "Dina", "Eef", "Finn", "Gijs", "Hein", "Ida", "Joop"]


@pytest.fixture
def play(weerwolven):
    return weerwolven(VILLAGERS, Anna="wolf", Bert="seer", hold_if_missing_at_least=3)


def vote(play, count):
    play.answer(**dict.fromkeys(["Bert", *VILLAGERS][:count], "Joop"))


def test_the_result_comes_an_hour_after_the_deadline_with_a_stock_story_and_only_once(play):
    assert play.game.deadline == datetime(2027, 3, 1, 19, 30, tzinfo=UTC)
    vote(play, 8)
    play.reach_deadline()
    assert (play.deaths, play.game.deadline) == ([], datetime(2027, 3, 1, 20, 30, tzinfo=UTC))
    play.reach_deadline()
    close_due_phases()
    story = play.latest_post
    assert (story.style, story.number) == ("story", 3)
    assert "Joop" in story.source
    assert "villager" in story.facts
    assert play.game.deadline == datetime(2027, 3, 2, 19, 30, tzinfo=UTC)


def test_the_leaders_story_is_filled_in_and_posted_on_time(play):
    Story.objects.create(game=play.game, phase=1, text="Farewell, {victim} the {role}.")
    vote(play, 8)
    play.finish_phase()
    assert play.latest_post.source == "Farewell, Joop the villager."


def test_a_result_waits_for_its_story_but_not_for_ever(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", story_wait_minutes=30)
    play.finish_phase(Cas="Joop")
    assert (play.game.clock, play.deaths) == ("awaiting_story", [])
    play.wait(minutes=30)
    assert play.deaths == [("Joop", "hanged")]


@pytest.mark.parametrize(("ballots", "clock_then"), [(6, "ticking"), (5, "held")])
def test_over_a_third_of_the_ballots_missing_holds_the_game(play, ballots, clock_then):
    vote(play, ballots)
    play.reach_deadline()
    assert play.game.clock == clock_then


def test_night_silence_never_holds_a_game(play):
    vote(play, 8)
    play.finish_phase()
    play.finish_phase()
    assert play.context.view().phase.number == 3


def test_a_hold_left_alone_becomes_one_extension_and_then_the_phase_closes(play):
    play.reach_deadline()
    assert "Too late" in play.write("Cas", "Joop")
    play.wait(hours=12)
    assert play.game.deadline == datetime(2027, 3, 2, 19, 30, tzinfo=UTC)
    play.finish_phase(Cas="Joop")
    assert play.deaths == [("Joop", "hanged")]


def test_after_an_outage_the_game_is_held_and_no_deadlines_are_run_off(play):
    vote(play, 8)
    play.wait(days=3)
    close_due_phases()
    assert (play.game.clock, play.context.view().step.serial) == ("held", 1)
    assert Notification.objects.filter(account=play.leader).exists()


def test_a_game_whose_close_fails_delays_no_other_and_is_reported_once(weerwolven, monkeypatch):
    broken, sound = (weerwolven(VILLAGERS, Anna="wolf", title=title) for title in ("Broken", "Sound"))
    administrator, close_step = UserFactory(is_superuser=True), progress.close_step

    def close_or_fail(context):
        close_step(context)
        if context.game.title == "Broken":
            raise RuntimeError

    monkeypatch.setattr(progress, "close_step", close_or_fail)
    sound.reach_deadline()
    sound.wait(seconds=31)
    assert [each.context.view().step.serial for each in (broken, sound)] == [1, 2]
    assert [user.notifications.count() for user in (administrator, broken.leader)] == [1, 1]
    assert "No vote is lost" in broken.client("Leader").get(broken.url("games:trouble")).content.decode()
    monkeypatch.undo()
    broken.wait(seconds=31)
    assert (broken.context.view().step.serial, broken.game.failing_since) == (2, None)


def reminded(play):
    mail.outbox.clear()
    play.clock.move_to(play.game.remind_at)
    send_reminders()
    send_reminders()
    assert len({each.subject for each in mail.outbox}) <= 1
    names = {user.email: name for name, user in play.users.items()}
    return sorted(names[each.to[0]] for each in mail.outbox)


def test_a_reminder_goes_once_to_all_the_living_whatever_they_are_asked_in_secret(play):
    vote(play, 8)
    assert play.game.remind_at == play.game.deadline - timedelta(hours=2)
    assert reminded(play) == ["Anna", "Bert", *VILLAGERS]
    play.finish_phase()
    assert reminded(play) == ["Anna", "Bert", *VILLAGERS[:-1]]


def test_a_tie_that_the_wolves_must_break_brings_no_reminder(play):
    play.answer(**dict.fromkeys(VILLAGERS[:4], "Joop"), **dict.fromkeys(VILLAGERS[4:], "Cas"))
    play.reach_deadline()
    assert play.context.view(play.player("Anna").seat).asks
    assert reminded(play) == []


def test_only_the_hunter_is_reminded_of_his_shot(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="hunter")
    play.finish_phase(Cas="Bert")
    assert reminded(play) == ["Bert"]


def test_whoever_has_voted_in_public_is_not_reminded(mafia):
    play = mafia(VILLAGERS, Anna="mafioso", options={"start": "day"})
    play.say("Cas", "[color=blue]Anna[/color]")
    assert reminded(play) == ["Anna", *VILLAGERS[1:]]
