"""Backups of a site in play, and the move from SQLite to PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from forum.models import Post
from game_core import Answered
from tests.faults.players import Member, RunningGame
from tests.faults.sites import rows_in


def backup_amid_votes(site, game):
    """The backup, and every ballot cast until it was finished."""
    ballots = game.all_vote()
    with ThreadPoolExecutor(1) as threads:
        backup = threads.submit(site.backup)
        while not backup.done():
            seat = game.voters[len(ballots) % len(game.voters)]
            ballots.append(game.vote(seat, game.choice_of(seat)))
    assert all(ballot.is_counted for ballot in ballots)
    return backup.result(), ballots


def test_a_game_moves_from_sqlite_to_postgresql_and_plays_on(postgres, look_into, new_site):
    old = new_site(WEREWOLF_SECRET_KEY=str(settings.SECRET_KEY))
    old.serve()
    with look_into(f"sqlite:///{old.data}/werewolf.sqlite3"):
        game = RunningGame(old)
        game.members[0].write(game.game_thread, "The miller has muddy boots")
        backup, ballots = backup_amid_votes(old, game)
    old.kill()

    new = new_site(DATABASE_URL=postgres.start().create_database("moved"))
    done = new.manage("restore", backup)
    assert done.returncode == 0, done.stderr
    assert rows_in(new.backup()) == rows_in(backup)
    new.serve()
    for member in game.members:
        member.http.base_url = new.url
    with look_into(new.environment["DATABASE_URL"]):
        assert "miller" in Member(new).http.get("/search/?q=muddy").text
        ballots = ballots[: len(game.events(Answered))] + game.all_vote()
        game.set_cutoff(0, settling=False)
        game.wait_for_result()
        game.assert_one_true_result(ballots)


def test_a_backup_of_postgresql_is_of_one_moment(site, look_into, new_site):
    game = RunningGame(site)
    backup, ballots = backup_amid_votes(site, game)
    copy = new_site()
    done = copy.manage("restore", backup)
    assert done.returncode == 0, done.stderr
    with look_into(f"sqlite:///{copy.data}/werewolf.sqlite3"):
        votes = Post.objects.filter(thread__in=game.threads, source__startswith="I vote").count()
        assert len(game.voters) <= votes == len(game.events(Answered)) <= len(ballots)
