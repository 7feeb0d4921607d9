"""An acknowledged vote is on the disk, and a site that cannot take votes at a deadline punishes nobody."""

import os
import resource
import signal
from contextlib import suppress

import pytest
from django.conf import settings
from django.db import connection

from forum.models import Post
from game_core import Answered
from tests.faults.players import MafiaDay
from tests.faults.services import wait_for


def test_an_acknowledged_vote_survives_a_crash_of_postgresql(site, postgres):
    game = MafiaDay(site)
    with postgres.connect() as onlooker:
        assert onlooker.execute("SHOW fsync").fetchone() == ("on",)
        writers = "SELECT pid FROM pg_stat_activity WHERE backend_type IN ('walwriter', 'background writer')"
        pids = [pid for (pid,) in onlooker.execute(writers)]
    # With these frozen, only a commit that waits for the disk reaches it.
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        game.all_vote()
    finally:
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    postgres.kill()
    postgres.start()
    connection.close()
    assert len(game.events(Answered)) == 8


@pytest.fixture
def small_site(new_site, look_into):
    site = new_site(WEREWOLF_SECRET_KEY=str(settings.SECRET_KEY))
    site.server = site.serve()
    with look_into(f"sqlite:///{site.data}/werewolf.sqlite3"):
        yield site


def assert_held_in_public(game):
    assert game.outcome() == "held"
    assert Post.objects.filter(thread=game.game_thread, source__contains="on hold").count() == 1


def test_sqlite_waits_for_the_disk_and_a_disk_that_takes_nothing_holds_the_game(small_site):
    pragma = "from django.db import connection; print(*connection.cursor().execute('PRAGMA synchronous').fetchone())"
    assert small_site.evaluate(pragma) == "2"  # FULL
    game, pid = MafiaDay(small_site), small_site.server.running.pid
    game.all_vote(but=[7])
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refused = game.post_vote(7)()
    assert (refused.status_code, "[color=blue]" in refused.text) == (500, True)
    wait_for(lambda: "cannot be stored" in small_site.visitor().get("/healthz").text, "/healthz to fail", seconds=30)
    game.set_cutoff(0)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    assert_held_in_public(game)
    wait_for(small_site.health, "/healthz")


def test_a_restart_around_the_cut_off_holds_the_game(small_site):
    game = MafiaDay(small_site)
    game.all_vote(but=[7])
    small_site.server.running.terminate()
    small_site.server.running.wait()
    game.set_cutoff(0, forget_outages=False)
    small_site.serve()
    assert_held_in_public(game)
