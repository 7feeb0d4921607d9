from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from forum.models import Notification, Post
from forum.notifications import Kind
from game_core.events import Died, Missed, StepClosed
from tests.faults.players import Member, RunningGame
from tests.faults.services import wait_for
from werewolf.games.deadlines import clock
from werewolf.games.models import Game
from werewolf.operations.models import Uptime

WAITING = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND backend_xid IS NOT NULL"


def wait_until_mailed(site, notification):
    wait_for(lambda: any(notification.pk in file.read_text() for file in site.data.glob("mail/*")), "the mail")


def test_a_closer_killed_in_the_middle_of_a_close_leaves_no_trace(site, postgres):
    game = RunningGame(site)
    ballots = game.all_vote()
    game.set_cutoff(0, settling=False)
    game.wait_for_close()
    site.web.kill()  # Or its stand-in might be the one that is caught.
    head = game.context.game.log_head
    with postgres.connect("werewolf") as obstacle, postgres.connect() as onlooker, obstacle.transaction():
        # The closer stores the result, and then has to wait here to post its story.
        obstacle.execute("SELECT FROM forum_thread WHERE id = %s FOR NO KEY UPDATE", [game.game_thread])
        Game.objects.filter(pk=game.id).update(deadline=timezone.now(), due_at=timezone.now())
        [pid] = wait_for(lambda: onlooker.execute(WAITING).fetchone(), "the closer to be half-way")
        written = "SELECT FROM pg_locks WHERE pid = %s AND relation = 'games_logentry'::regclass AND mode = %s"
        assert obstacle.execute(written, [pid, "RowExclusiveLock"]).rowcount
        site.closer.kill()
    assert game.context.game.log_head == head
    site.start()
    wait_for(lambda: game.events(Died), "the result")
    game.assert_one_true_result(ballots)


def test_without_redis_people_post_and_vote_and_the_day_closes_within_a_minute(site):
    game = RunningGame(site)
    site.redis.kill()
    ballots = game.all_vote()
    assert Post.objects.get(pk=game.members[0].write(game.game_thread, "Is anybody there?"))
    game.set_cutoff(0)
    due = clock.post_cutoff(game.context)
    game.wait_for_close()
    assert timezone.now() - due < timedelta(minutes=1)
    assert site.health()
    site.redis.start()
    site.web.kill()  # So only Celery, finding Redis again by itself, can publish the result.
    game.wait_for_result()
    game.assert_one_true_result(ballots)


def test_postgresql_restarts_while_votes_are_on_their_way(site, postgres):
    game = RunningGame(site)
    ballots = game.all_vote()
    changers = [seat for seat in game.voters if seat not in game.villagers[:2]]

    def change_vote(seat):
        return game.vote(seat, game.villagers[1], token="the same form, sent again")

    with ThreadPoolExecutor(len(changers)) as threads, postgres.connect("werewolf") as obstacle:
        obstacle.execute("BEGIN")
        obstacle.execute("SELECT FROM forum_thread WHERE id = %s FOR NO KEY UPDATE", [game.threads[changers[-1]]])
        cut_off = [threads.submit(change_vote, seat) for seat in changers]
        with postgres.connect() as onlooker:
            wait_for(lambda: onlooker.execute(WAITING).fetchone(), "a vote to be half-way")
        postgres.kill()
        obstacle.close()
    assert cut_off[-1].exception()
    assert site.visitor().get("/healthz").status_code == 503
    postgres.start()
    connection.close()
    wait_for(lambda: Uptime.objects.filter(is_over=True).count() >= 2, "both web processes to note the outage")
    ballots += [
        change_vote(seat) if vote.exception() else vote.result() for seat, vote in zip(changers, cut_off, strict=True)
    ]
    assert all(ballot.is_counted for ballot in ballots)
    game.set_cutoff(0, settling=False)
    game.wait_for_result()
    game.assert_one_true_result(ballots)


def test_after_two_hours_down_the_game_is_held_and_nobody_is_punished(site):
    game = RunningGame(site)
    for seat in game.voters[1:]:  # One is missing, which by itself would hold nothing and cost him a miss.
        assert game.vote(seat, game.choice_of(seat)).is_counted
    head = game.context.game.log_head
    site.kill()
    game.set_cutoff(-2 * 3600)
    site.start()
    wait_for(lambda: game.context.game.clock == Game.Clock.HELD, "the hold")
    assert game.context.game.log_head == head
    assert game.events(Missed | Died | StepClosed) == []
    assert Post.objects.filter(thread=game.game_thread, source__contains="on hold").count() == 1
    wait_until_mailed(site, Notification.objects.filter(account=game.leader).latest("created_at"))


def test_a_game_that_cannot_close_delays_no_other_and_is_reported(site):
    administrator = Member(site, is_superuser=True).user
    broken, sound = RunningGame(site, seats=8), RunningGame(site, seats=8)
    ballots = {game: game.all_vote() for game in (broken, sound)}
    calendar = broken.context.game.calendar
    now = timezone.now()
    Game.objects.filter(pk=broken.id).update(calendar={"damaged": "Anna is a wolf"}, deadline=now, due_at=now)
    sound.set_cutoff(0, settling=False)
    sound.wait_for_result()
    sound.assert_one_true_result(ballots[sound])
    assert broken.events(StepClosed) == []
    for person in (broken.leader, administrator):
        told = Notification.objects.filter(account=person, url__contains=broken.id)
        wait_for(told.exists, "the report")
        wait_until_mailed(site, told.get())
    logs = "".join(process.output() for process in site.processes)
    assert broken.id in logs
    assert "Anna" not in logs

    Game.objects.filter(pk=broken.id).update(calendar=calendar, retry_at=None)
    broken.wait_for_result()
    broken.assert_one_true_result(ballots[broken])


def test_beat_has_reminders_sent(site):
    game = RunningGame(site, seats=8)
    voter = game.members[game.voters[0]].user
    reminders = Notification.objects.filter(account=voter, kind=Kind.REMINDER)
    assert not reminders.exists()
    Game.objects.filter(pk=game.id).update(remind_at=timezone.now())
    wait_for(reminders.exists, "a reminder")
    wait_until_mailed(site, reminders.get())
