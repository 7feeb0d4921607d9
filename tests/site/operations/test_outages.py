"""What the closer makes of the web processes' reports."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from tests.play import announce, member
from werewolf.games.deadlines import clock as times
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.models import Game
from werewolf.games.signup import signups
from werewolf.operations import jobs, uptime

pytestmark = pytest.mark.django_db(transaction=True)
VILLAGERS = ["Cas", "Dina", "Eef", "Finn"]


@pytest.fixture(scope="module")
def thread():
    with ThreadPoolExecutor(1) as thread:
        yield thread
        thread.submit(lambda: connection.close()).result()


@pytest.fixture
def process(clock, thread):
    class Process(uptime.Reporter):
        def runs_until(self, moment):
            """Reports at that moment, having been awake all the while."""
            clock.move_to(moment)
            self.looked_at = timezone.now()
            return self.reports()

        def reports(self, **options):
            asyncio.run(self.report(thread, **options))
            return self

    return Process


@pytest.fixture
def play(weerwolven):
    return weerwolven(VILLAGERS, Anna="wolf", Bert="seer")


def at(play, seconds):
    return times.answer_cutoff(play.context) + timedelta(seconds=seconds)


def state(play):
    close_due_phases()
    return "held" if play.game.clock == "held" else ("open", "closed")[play.context.view().step.serial > 1]


def test_a_step_stays_open_for_an_answer_that_waits_in_any_process(play, process):
    quick, slow, arrived, later = process(), process(), at(play, -2), at(play, 40)
    with slow.waiting(arrived):
        quick.runs_until(later), slow.runs_until(later)
        assert state(play) == "open"
        assert play.write("Cas", "Anna", arrived_at=arrived).startswith("✅")
    slow.reports()
    assert state(play) == "closed"


def test_requests_after_the_cut_off_keep_nothing_open(play, process):
    web = process()
    with web.waiting(at(play, 0)):
        web.runs_until(play.game.due_at)
        assert state(play) == "closed"


def test_an_answer_that_is_stuck_ends_in_a_hold(play, process):
    web = process()
    with web.waiting(at(play, -1)):
        web.runs_until(at(play, 16 * 60))
        assert state(play) == "held"
        assert "over a minute" in web.trouble()


def test_a_timed_deal_waits_for_a_sign_up(clock, process):
    deal_at = timezone.now() + timedelta(hours=1)
    game = announce("weerwolven", ["wolf", *["villager"] * 5], deal_at=deal_at)
    for name in ["Bert", *VILLAGERS]:
        signups.sign_up(game.pk, member(name), "join")
    web = process()
    with web.waiting(deal_at - timedelta(seconds=1)):
        web.runs_until(deal_at + timedelta(seconds=9))
        close_due_phases()
        signups.sign_up(game.pk, member("Anna"), "join")
    web.reports()
    close_due_phases()
    assert Game.objects.get().players.count() == 6


@pytest.mark.parametrize(
    ("down", "up", "then"),
    [
        (-3, 2, "held"),
        (-100, -90, "held"),
        (-200, -190, "closed"),
        (-3600, -600, "held"),
        (-3600, -1000, "closed"),
        (1, 3, "closed"),
    ],
)
@pytest.mark.parametrize("stops_cleanly", [True, False])
def test_downtime_holds_a_game_unless_there_was_time_to_try_again(play, process, down, up, then, stops_cleanly):
    process().runs_until(at(play, down)).reports(is_last=stops_cleanly)
    process().runs_until(at(play, up)).runs_until(at(play, 20))
    assert state(play) == then
    assert ("on hold" in play.latest_post.source) == (then == "held")


def test_a_process_that_dies_with_an_answer_in_its_queue_holds_the_game_though_another_ran(play, process):
    survivor, victim = process().reports(), process()
    with victim.waiting(at(play, -1)):
        victim.runs_until(at(play, 2))
    survivor.runs_until(at(play, 6))
    assert state(play) == "open"
    survivor.runs_until(at(play, 20))
    assert state(play) == "held"


def test_two_processes_that_die_together_do_not_cover_for_each_other(play, process):
    process().reports().runs_until(at(play, -3600))
    process().runs_until(at(play, -7200)).runs_until(at(play, -3599))
    play.clock.move_to(at(play, 6))
    assert state(play) == "held"


def test_a_process_that_stood_still_over_the_cut_off_holds_the_game(play, process):
    web = process().runs_until(at(play, -3))
    play.clock.move_to(at(play, 2))
    web.reports().runs_until(at(play, 6))
    assert state(play) == "held"


def test_a_vote_that_is_read_late_because_the_process_stood_still_for_a_moment_counts(play, process):
    web = process().runs_until(at(play, -2))
    play.clock.move_to(at(play, 1))
    web.reports()
    assert play.write("Cas", "Anna", arrived_at=web.earliest_arrival()).startswith("✅")
    web.runs_until(at(play, 2))
    assert web.earliest_arrival() == at(play, 2)
    web.runs_until(at(play, 6))
    assert state(play) == "closed"


def test_the_first_start_of_a_site_is_no_outage(play, process):
    process().runs_until(at(play, -5)).runs_until(at(play, 6))
    assert state(play) == "closed"


def test_a_full_disk_holds_a_night_in_which_nobody_tried_to_write(mafia, process, client, settings, monkeypatch):
    play = mafia(VILLAGERS, Anna="mafioso", options={"start": "night"})
    web = process().runs_until(at(play, -10))
    monkeypatch.setattr(uptime, "reporter", web)
    jobs.run(settings.DEADLINE_CLOSER)
    with mock.patch.object(uptime, "_check_for_room", side_effect=OSError("No space left on device")):
        web.runs_until(at(play, -9))
    answer = client.get("/healthz")
    assert (answer.status_code, answer.text) == (503, "answers cannot be stored\n")
    web.runs_until(at(play, -8)).runs_until(at(play, 6))
    assert client.get("/healthz").status_code == 200
    assert state(play) == "held"


def test_one_players_failed_write_holds_nothing(mafia, process):
    play = mafia(VILLAGERS, Anna="mafioso", options={"start": "night"})
    web, anna = process().runs_until(at(play, -2)), play.client("Anna")
    anna.raise_request_exception, address = False, f"/t/{play.player('Anna').thread_id}/reply/"
    with connection.execute_wrapper(mock.Mock(side_effect=OperationalError)):
        assert anna.post(address, {"text": "Cas"}).status_code == 500
    web.runs_until(at(play, 6))
    assert state(play) == "closed"


def test_downtime_before_a_result_delays_nothing_since_no_answer_was_due(play, process):
    play.answer(Cas="Dina")
    play.reach_deadline()
    process().runs_until(at(play, -3))
    play.reach_deadline()
    assert play.deaths == [("Dina", "hanged")]


def test_play_goes_on_after_the_clock_is_set_back(play, process):
    web = process().reports()
    play.say("Cas", "Good morning")
    play.clock.shift(timedelta(hours=-1))
    web.reports()
    assert play.say("Dina", "Is it earlier than it was?")
    play.answer(Cas="Dina")
    web.runs_until(play.game.due_at)
    assert state(play) == "closed"
    web.runs_until(play.game.due_at)
    close_due_phases()
    play.clock.shift(timedelta(hours=-1))
    play.answer(Anna="Cas")
