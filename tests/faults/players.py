"""A game on a running site. Its players use HTTP; the test sets its deadlines and reads its log directly."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.test import Client
from django.utils import timezone

from forum.models import Post
from game_core import LEADER, RULESETS, Answered
from game_core.events import Died, ResultPublished, StepClosed, VotesCounted
from tests import play
from tests.factories import UserFactory
from tests.faults.services import wait_for
from werewolf.games.context import GameContext, lock_game
from werewolf.games.deadlines import clock
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Game
from werewolf.games.signup import signups
from werewolf.operations.models import Uptime
from werewolf.rulebook.schedules import Schedule

NAMES = (
    "Anna Bram Cornelis Dirk Eefje Femke Gijs Hanneke Isolde Joost Klaas Lotte Maarten Noortje Otto Pieter Quirijn "
    "Roos Sjoerd Tineke Ulrich Wouter"
)
CSRF = "c" * 32


def together(work, things):
    with ThreadPoolExecutor(len(things)) as threads:
        return list(threads.map(work, things))


class Member:
    def __init__(self, site, name="Member", **fields):
        joined = timezone.now() - timedelta(days=30)
        self.user = UserFactory(username=f"{name} {secrets.randbelow(10**9)}", date_joined=joined, **fields)
        client = Client()
        client.force_login(self.user)
        self.http = site.visitor(cookies={"sessionid": client.cookies["sessionid"].value, "csrftoken": CSRF})

    def send(self, address, **fields):
        return self.http.post(address, data={"token": secrets.token_hex(8), "csrfmiddlewaretoken": CSRF, **fields})

    def write(self, thread_id, text, **fields):
        """The id of the post, once the site has acknowledged it."""
        answer = self.send(f"/t/{thread_id}/reply/", text=text, **fields)
        assert answer.status_code == 302, answer.status_code
        return answer.headers["Location"].partition("#post-")[2]


class Ballot(NamedTuple):
    seat: int
    target: int
    post_id: str
    receipt: str

    @property
    def is_counted(self):
        return "✅" in self.receipt


def announce(leader, seats, ruleset="weerwolven", deck=(), **fields):
    deck = deck or RULESETS[ruleset].suggest(seats)
    return play.announce(ruleset, deck, leader=leader, title="Wakkerdam", **fields)


class RunningGame:
    """On its first day. With no wolves' vote in this game, `voters` are the seats that are asked."""

    def __init__(self, site, seats=22, **fields):
        self.desk = Member(site, "Leader", is_leader=True)
        self.leader = self.desk.user
        self.id = announce(self.leader, seats, **fields).pk
        self.members = [Member(site, name) for name in NAMES.split()[:seats]]
        for member in self.members:
            signups.sign_up(self.id, member.user, "join")
        seating.deal(self.id)
        context = starting.start(self.id)
        self.threads = [player.thread_id for player in context.seated]
        self.game_thread, self.step = context.game.thread_id, context.view().step.serial
        self.voters = [seat for seat in range(seats) if context.view(seat).role != "wolf"]
        self.villagers = [seat for seat in range(seats) if context.view(seat).role == "villager"]

    @property
    def context(self):
        return GameContext(Game.objects.get(pk=self.id))

    def vote(self, seat, target, **fields):
        member, thread = self.members[seat], self.threads[seat]
        post_id = member.write(thread, f"I vote for {self.members[target].user.username}", step=self.step, **fields)
        return Ballot(seat, target, post_id, self.receipt(seat, post_id))

    def receipt(self, seat, post_id):
        page = self.members[seat].http.get(f"/t/{self.threads[seat]}/?page=last").raise_for_status().text
        receipt = re.search("[✅⛔❓✉].{0,200}", page.partition(f'id="post-{post_id}"')[2], re.DOTALL)
        return receipt[0] if receipt else ""

    def choice_of(self, seat):
        """Everybody is against the first villager, who is against the second."""
        return self.villagers[seat == self.villagers[0]]

    def all_vote(self):
        ballots = together(lambda seat: self.vote(seat, self.choice_of(seat)), self.voters)
        assert all(ballot.is_counted for ballot in ballots), ballots
        return ballots

    @transaction.atomic
    def set_cutoff(self, seconds_from_now, *, settling=True, forget_outages=True):
        """Without settling, the closer comes at the very cut-off and so meets votes that are still on their way."""
        context = lock_game(self.id)
        cutoff = timezone.now() + timedelta(seconds=seconds_from_now)
        clock.set_deadline(context, cutoff - (clock.answer_cutoff(context) - context.game.deadline))
        # Mafia's minute for last words is skipped.
        Game.objects.filter(pk=self.id).update(due_at=cutoff + clock.SETTLING * settling)
        if forget_outages:  # As if they were long ago. A very busy machine causes some of its own.
            Uptime.objects.filter(is_over=True).delete()
        return cutoff

    def events(self, kind):
        return [entry.event for entry in self.context.view(LEADER).entries if isinstance(entry.event, kind)]

    def wait_for_close(self):
        wait_for(lambda: self.events(StepClosed), "the day to close")

    def wait_for_result(self):
        """The result follows an hour after the close, and that hour is skipped."""
        self.wait_for_close()
        self.set_cutoff(0, settling=False)
        wait_for(lambda: self.events(ResultPublished), "the result")

    def assert_one_true_result(self, ballots):
        """Every acknowledged vote is in the log once, no other is, and each voter's last one decided."""
        counted = [ballot for ballot in ballots if ballot.is_counted]
        assert all("Not counted" in ballot.receipt for ballot in ballots if not ballot.is_counted), ballots
        context = self.context
        logged = [
            (event.seat, *event.targets, post_id)
            for record, post_id in zip(context.log.records, context.history.post_ids, strict=True)
            if isinstance(event := record.event, Answered)
        ]
        assert sorted(logged) == sorted(ballot[:3] for ballot in counted)
        standing = {ballot.seat: ballot.target for ballot in counted}
        assert [dict(event.votes) for event in self.events(VotesCounted)] == [standing]
        hanged = max(standing.values(), key=list(standing.values()).count)
        assert [death.seat for death in self.events(Died)] == [hanged]
        assert [event.serial for event in self.events(StepClosed)] == [self.step, self.step + 1]
        assert len(self.events(ResultPublished)) == 1
        opening_and_result = Post.objects.filter(thread=self.game_thread, style=Post.Style.STORY)
        assert opening_and_result.count() == 2


class MafiaDay(RunningGame):
    """Votes stand in the thread, and whoever stays silent dies. No number of missing votes holds this game."""

    def __init__(self, site, seats=8):
        fields = {"ruleset": "mafia", "options": {"start": "day"}, "calendar": Schedule().to_json()}
        deck = ["mafioso"] * 2 + ["citizen"] * (seats - 2)  # No single hanging ends the game.
        super().__init__(site, seats, deck=deck, **fields, **play.NEVER_HELD)

    def post_vote(self, seat, target=None):
        """Everybody is against the first seat, which is against the second."""
        name = self.context.names[int(seat == 0) if target is None else target]
        text = f"[color=blue]{name}[/color]"
        return partial(self.members[seat].send, f"/t/{self.game_thread}/reply/", text=text, step=self.step)

    def all_vote(self, but=()):
        for seat in sorted(set(self.voters) - set(but)):
            assert self.post_vote(seat)().status_code == 302

    @property
    def counted(self):
        [count] = self.events(VotesCounted)
        return dict(count.votes)

    def outcome(self):
        """Waits for the closer's decision."""
        game = Game.objects.filter(pk=self.id)
        wait_for(lambda: game.filter(clock=Game.Clock.HELD).exists() or self.events(StepClosed), "the closer")
        return "closed" if self.events(StepClosed) else "held"
