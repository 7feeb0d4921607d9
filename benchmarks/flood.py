"""Measures a Mafia day whose deadline falls in a flood of slow requests, on PostgreSQL and on SQLite."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Awaitable
from dataclasses import replace
from datetime import datetime
from io import BytesIO
from statistics import quantiles
from typing import NamedTuple

from django.db import transaction
from PIL import Image

from benchmarks import sample_posts, seeding
from benchmarks.load import Answer, Visitor, WrongAnswer
from benchmarks.ours import Ours
from benchmarks.rush import FAILURES, choice_of, result_of, set_cutoff, wait_for_results
from benchmarks.seeding import SEATS, Mafia
from forum import actions as forum
from game_core import LEADER
from tests.faults.databases import using_database
from tests.faults.services import free_port
from tests.faults.sites import Site
from werewolf.games.context import lock_game
from werewolf.games.deadlines.clock import SETTLING
from werewolf.games.models import Game
from werewolf.games.results import progress
from werewolf.operations.outages import availability

# How many senders of each kind ask again as soon as they are answered.
SENDERS = {"log-in": 50, "upload": 8, "preview": 8, "search": 8, "export": 4}
MOST_REQUESTS = 100  # For each sender.
LEAD_IN = 2  # Seconds of flood before the first vote.
VOTE_EVERY = 0.15
LAST_VOTERS = 4  # They vote together, for the first time, two seconds before the cut-off.
LAST_TURN = 2 * (SEATS - LAST_VOTERS)
POSTS = 300


class Vote(NamedTuple):
    seat: int
    target: int
    sent_at: float
    seconds: float
    failure: str


async def measure(ours: Ours) -> dict[str, float]:
    figures = await _measure_on(ours, ours.port, "postgresql")
    names = ("WEREWOLF_SITE_URL", "WEREWOLF_SECRET_KEY")
    small, port = Site(ours.folder / "sqlite", **{name: ours.environment[name] for name in names}), free_port()
    small.url = f"http://127.0.0.1:{port}"
    try:
        small.process("werewolf", "serve", "--port", port).start().wait_until(small.health, "the site on SQLite")
        with using_database(f"sqlite:///{small.data}/werewolf.sqlite3"):
            figures |= await _measure_on(ours, port, "sqlite")
    finally:
        small.kill()
    databases = ("postgresql", "sqlite")
    ratios = [figures[f"flood_vote_ms_{each}"] / figures[f"quiet_vote_ms_{each}"] for each in databases]
    return figures | {
        "flood_lost": sum(figures[f"flood_lost_{each}"] for each in databases),
        "vote_under_flood": max(ratios),
    }


async def _measure_on(ours: Ours, port: int, database: str) -> dict[str, float]:
    def players(game: Mafia) -> list[Visitor]:
        return [replace(player, port=port) for player in ours.players(game)]

    old, calm = _finished_game(), seeding.new_game()
    flood = Flood(players(old), old)
    for seat, player in enumerate(players(old)):  # So that the quiet time is not that of a cold process.
        await player.post(f"/t/{old.thread_id}/reply/", text=old.vote_for(seat))
    quiet = await _day(players(calm), calm, time.time())
    # Only now: on SQLite the seeding above keeps the site from writing, and a game that ran through that is held.
    game = seeding.new_game()
    first_vote = time.time() + LEAD_IN
    due = set_cutoff(game, first_vote + LAST_TURN * VOTE_EVERY + 2)
    flooding = asyncio.create_task(flood.run(until=due.timestamp() + 1))
    busy = await _day(players(game), game, first_vote)
    await flooding
    await wait_for_results([game], due)
    last = {vote.seat: vote.target for vote in busy}
    counted = {seat for seat, _target in last.items() & result_of(game, due)}
    failed = {vote.seat for vote in busy if vote.failure}
    punished = {death.seat for death in game.context.view(LEADER).deaths if death.cause != "hanged"}
    if lost := set(range(SEATS)) - counted | failed | punished:
        _explain([vote for vote in busy if vote.seat in lost], due - SETTLING)
    return {
        f"flood_lost_{database}": len(lost),
        f"flood_held_{database}": int(game.context.game.clock == Game.Clock.HELD),
        f"flood_served_{database}": flood.served.total(),
        f"flood_refused_{database}": flood.refused,
        f"flood_unanswered_{database}": flood.unanswered,
        f"quiet_vote_ms_{database}": _slow_milliseconds(quiet),
        f"flood_vote_ms_{database}": _slow_milliseconds(busy),
    }


def _slow_milliseconds(votes: list[Vote]) -> float:
    """Returns the 95th percentile."""
    return 1000 * quantiles([vote.seconds for vote in votes], n=20, method="inclusive")[-1]


def _explain(votes: list[Vote], cutoff: datetime) -> None:
    """Prints what became of the lost seats' votes, in seconds from the cut-off."""
    for vote in votes:
        sent = vote.sent_at - cutoff.timestamp()
        told = f"sent at {sent:+.2f}, answered at {sent + vote.seconds:+.2f} {vote.failure}"
        print(f"Lost seat {vote.seat}: {told}", file=sys.stderr)
    for outage in availability().outages:
        start, end = ((moment - cutoff).total_seconds() for moment in outage)
        print(f"The site noted an outage from {start:+.2f} to {end:+.2f}", file=sys.stderr)


async def _day(players: list[Visitor], game: Mafia, start: float) -> list[Vote]:
    """Has most seats vote and then change."""
    votes, early = [], SEATS - LAST_VOTERS

    async def vote(seat: int, target: int, turn: int) -> None:
        await asyncio.sleep(start + turn * VOTE_EVERY - time.time())
        sent_at, failure = time.time(), ""
        try:
            await players[seat].post(f"/t/{game.thread_id}/reply/", text=game.vote_for(target), step=1, token=turn)
        except FAILURES as error:
            failure = repr(error)
        votes.append(Vote(seat, target, sent_at, time.time() - sent_at, failure))

    async def play(seat: int) -> None:
        if seat < early:
            await vote(seat, seat + 2, seat)
            if time.time() > start + LAST_TURN * VOTE_EVERY:
                return  # The receipt came so late that a change might be sent after the cut-off.
        await vote(seat, choice_of(seat), min(early + seat, LAST_TURN))

    await asyncio.gather(*map(play, range(SEATS)))
    return votes


@transaction.atomic
def _finished_game() -> Mafia:
    """Returns a game to search and export, whose players are the flood's members."""
    game = seeding.new_game()
    context, texts = game.context, sample_posts.texts(sample_posts.BBCODE)
    for number in range(POSTS):
        forum.publish(
            context.game_thread, context.seated[number % SEATS].persona, texts[number % len(texts)], quiet=True
        )
    while not game.context.game.is_over:
        progress.close_step(lock_game(game.id))
    return game


class Flood:
    """Senders change address and account with each request, so that rate limits do not spare the site the work."""

    def __init__(self, members: list[Visitor], game: Mafia) -> None:
        self.members, self.game = members, game
        self.served: Counter[str] = Counter()
        self.refused = self.unanswered = self.sent = 0
        photo = BytesIO()
        Image.effect_noise((1000, 750), 40).resize((4000, 3000)).convert("RGB").save(photo, "JPEG")
        self.photo, self.text = photo.getvalue(), "[b]wolf[/b] [i]seer[/i] :) " * 1800

    async def run(self, until: float) -> None:
        async def keep_asking(kind: str) -> None:
            for _ in range(MOST_REQUESTS):
                if time.time() > until:
                    return
                try:
                    status = (await self._request(kind)).status
                except OSError:
                    self.unanswered += 1
                    continue
                if status not in (200, 429, 503):
                    raise WrongAnswer(f"A flood's {kind} was answered with {status}")
                self.served[kind] += status == 200
                self.refused += status != 200

        await asyncio.gather(*(keep_asking(kind) for kind, count in SENDERS.items() for _ in range(count)))
        if idle := [kind for kind in SENDERS if not self.served[kind]]:
            raise WrongAnswer(f"The flood had no {idle[0]} served")

    def _request(self, kind: str) -> Awaitable[Answer]:
        self.sent += 1
        member = self.members[self.sent % SEATS]
        member = replace(member, headers={**member.headers, "X-Forwarded-For": f"127.0.1.{self.sent % 250}"})
        guest, export = replace(member, session=""), f"/game/{self.game.id}/replay/game.html"
        return {
            "log-in": lambda: guest.post("/accounts/login/", status=None, login=f"Guest {self.sent}", password="wrong"),
            "upload": lambda: member.upload("/pictures/upload/", "picture", self.photo),
            "preview": lambda: member.post("/compose/preview/", status=None, text=self.text),
            "search": lambda: member.get(f"/search/?q={sample_posts.WORDS[0]}", status=None),
            "export": lambda: member.get(export if self.sent % 2 else "/accounts/data/download/", status=None),
        }[kind]()
