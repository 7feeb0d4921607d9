"""Requests that reach a game while the closer has it, and a closer that comes while requests still wait."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from game_core import Answered
from game_core.events import Died, StepClosed
from tests.faults.players import MafiaDay, Member, announce
from tests.faults.services import wait_for
from werewolf.games.context import GameContext, lock_game
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.models import Game
from werewolf.games.signup import signups
from werewolf.operations.models import Uptime


@pytest.fixture
def blocked(site, postgres):
    """Counts the database sessions that wait for a lock."""
    with postgres.connect() as onlooker:
        yield lambda: onlooker.execute("SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'").rowcount


@pytest.fixture
def during_the_close(blocked):
    """Sends a request when the closer has done its work on a game, but has not yet committed it."""

    def race(game_id, request):
        with ThreadPoolExecutor(1) as threads, transaction.atomic():
            lock_game(game_id)
            Game.objects.filter(pk=game_id).update(due_at=timezone.now() - timedelta(minutes=1))
            close_due_phases()
            answer = threads.submit(request)
            wait_for(lambda: answer.done() or blocked(), "the request to meet the closer")
        return answer.result()

    return race


def test_a_thread_vote_that_meets_the_closer_is_refused_with_its_text(site, during_the_close):
    game = MafiaDay(site)
    game.all_vote()
    answer = during_the_close(game.id, game.post_vote(5, target=6))
    assert answer.status_code == 200
    assert f"[color=blue]{game.context.names[6]}[/color]" in answer.text
    assert (game.counted[5], len(game.events(Answered))) == (0, 8)


@pytest.mark.parametrize("way", ["button", "post"])
def test_a_withdrawal_that_meets_the_deal_leaves_list_and_seats_agreeing(site, during_the_close, way):
    game, members = announce(Member(site, is_leader=True).user, seats=6), [Member(site) for _ in range(6)]
    for member in members:
        signups.sign_up(game.pk, member.user, "join")
    address, fields = {
        "button": (f"/game/{game.pk}/sign-up/", {"wish": "leave"}),
        "post": (f"/t/{game.signup_thread_id}/reply/", {"text": "I'm out"}),
    }[way]
    assert during_the_close(game.pk, lambda: members[0].send(address, **fields)).status_code < 400
    context = GameContext(Game.objects.get(pk=game.pk))
    assert context.player_of(members[0].user)
    assert game.signups.get(account=members[0].user).wish == "join"


def test_a_correction_that_meets_the_closer_is_shown_again_and_not_made(site, during_the_close):
    game = MafiaDay(site)
    game.all_vote()
    address, later = f"/game/{game.id}/desk/deadline/", f"{timezone.now() + timedelta(days=9):%Y-%m-%dT%H:%M}"
    seen = re.search(r'name="seen" value="(\w+)"', game.desk.send(address, deadline=later).text)[1]
    answer = during_the_close(game.id, lambda: game.desk.send(address, deadline=later, seen=seen, reason="More time"))
    assert (answer.status_code, "Nothing has been done" in answer.text) == (400, True)
    assert len(game.events(StepClosed)) == 1
    assert game.context.game.deadline < timezone.now() + timedelta(days=8)


def test_the_day_stays_open_for_votes_that_wait_in_other_processes(site, postgres, blocked):
    game, slow = MafiaDay(site), [4, 5, 6, 7]
    game.all_vote(but=slow)
    with ThreadPoolExecutor(len(slow)) as threads, postgres.connect("werewolf") as obstacle, obstacle.transaction():
        # The votes have arrived, but get no further than their sessions. The game itself is free.
        obstacle.execute("LOCK TABLE django_session")
        votes = [threads.submit(game.post_vote(seat)) for seat in slow]
        wait_for(lambda: blocked() >= len(slow), "the votes to wait")
        game.set_cutoff(0)
        due = game.context.game.due_at
        wait_for(lambda: Uptime.objects.filter(seen_at__gt=due).count() >= 2, "the closer's time")
        close_due_phases()
        assert game.events(StepClosed) == []
    assert [vote.result().status_code for vote in votes] == [302] * len(slow)
    assert game.outcome() == "closed"
    assert (len(game.counted), [death.seat for death in game.events(Died)]) == (8, [0])
