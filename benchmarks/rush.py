"""Measures a deadline that many games share, with all their players reading and voting in its last minute."""

import asyncio
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from statistics import median

import redis
from django.db import transaction
from django.db.models import Min

from benchmarks import seeding
from benchmarks.load import Visitor, WrongAnswer
from benchmarks.ours import Ours
from benchmarks.seeding import SEATS, Mafia
from forum.models import Post
from game_core.events import VotesCounted
from tests.faults.services import PATIENCE
from werewolf.games.context import lock_game
from werewolf.games.deadlines import clock
from werewolf.games.models import Game, LogEntry

MINUTE = 60
LAST_CLICK = 0.5  # Seconds before the cut-off.
WRITING = 3  # Seconds from opening the page to sending the vote, at the least.
POLL_EVERY = 8
POLL = re.compile(rb'id="poll" hx-get="([^"]+)"')
FAILURES = (WrongAnswer, OSError)


@dataclass
class Rush:
    cutoff: float
    accepted: set[tuple[str, int]] = field(default_factory=set)  # Game and seat.
    vote_seconds: list[float] = field(default_factory=list)
    read_seconds: list[float] = field(default_factory=list)
    failed_reads: int = 0

    async def read(self, player: Visitor, game: Mafia, opens_at: float) -> None:
        """Opens the thread, which then polls as it does in a browser."""
        path, at = f"/t/{game.thread_id}/?page=last", opens_at
        while at < self.cutoff:
            await asyncio.sleep(at - time.time())
            path, at = await self._fetch(player, path), max(at + POLL_EVERY, time.time())

    async def vote(self, player: Visitor, game: Mafia, seat: int, at: float) -> None:
        await asyncio.sleep(at - time.time())
        with suppress(*FAILURES):
            text = game.vote_for(choice_of(seat))
            answer = await player.post(f"/t/{game.thread_id}/reply/", text=text, step=1, token=seat)
            self.accepted.add((game.id, seat))
            self.vote_seconds.append(answer.seconds)
            await self._fetch(player, answer.location.partition("#")[0])

    async def _fetch(self, player: Visitor, path: str) -> str:
        """Fetches a page or a poll, and returns the address to ask for next."""
        with suppress(*FAILURES):
            answer = await player.get(path, status=None)
            self.read_seconds.append(answer.seconds)
            if answer.status == 204:
                return path
            if answer.status == 200 and (poll := POLL.search(answer.body)):
                return poll[1].decode().replace("&amp;", "&")
        self.failed_reads += 1
        return path


async def measure(ours: Ours, count: int) -> dict[str, float]:
    games = [seeding.new_game() for _ in range(count)]
    for game in games:
        seeding.fill(game.thread_id, [player.persona for player in game.context.seated], 100)
    seeding.vacuum()
    rush, lots, visits = Rush(time.time() + count / 20 + WRITING + MINUTE), random.Random(0), []
    for game in games:
        due = set_cutoff(game, rush.cutoff)
        for seat, player in enumerate(ours.players(game)):
            votes_at = rush.cutoff - lots.uniform(LAST_CLICK, MINUTE)
            opens_at = lots.uniform(rush.cutoff - MINUTE, votes_at) - WRITING
            visits += [rush.read(player, game, opens_at), rush.vote(player, game, seat, votes_at)]
    with redis.Redis.from_url(ours.redis.url).monitor() as broker:
        finished, *_ = await asyncio.gather(wait_for_results(games, due), *visits)
        started = _closers_start(broker, games, due)
    results = {game.id: result_of(game, due) for game in games}
    counted = {(game, seat) for game, votes in results.items() for seat, target in votes if target == choice_of(seat)}
    return {
        "rush_votes": count * SEATS,
        "rush_lost": count * SEATS - len(rush.accepted & counted),
        "rush_reads": len(rush.read_seconds),
        "rush_read_ms": 1000 * median(rush.read_seconds),
        "rush_slowest_read_ms": 1000 * max(rush.read_seconds),
        "rush_failed_reads": rush.failed_reads,
        "rush_vote_ms": 1000 * median(rush.vote_seconds),
        "rush_slowest_vote_ms": 1000 * max(rush.vote_seconds),
        "rush_close_ms": 1000 * (finished - started),
    }


def choice_of(seat: int) -> int:
    """Returns a seat's target: half vote against the first seat, and the others against their neighbour."""
    return 0 if seat % 2 else seat + 1


@transaction.atomic
def set_cutoff(game: Mafia, cutoff: float) -> datetime:
    """Moves the cut-off for votes, skips Mafia's minute for last words, and returns when the closer is due."""
    context, moment = lock_game(game.id), datetime.fromtimestamp(cutoff, UTC)
    grace = clock.answer_cutoff(context) - context.game.deadline
    clock.set_deadline(context, moment - grace)
    Game.objects.filter(pk=game.id).update(due_at=moment + clock.SETTLING, remind_at=None)
    return moment + clock.SETTLING


async def wait_for_results(games: list[Mafia], due: datetime) -> float:
    waiting = Game.objects.filter(pk__in=[game.id for game in games], due_at=due)
    await asyncio.sleep(max(0, due.timestamp() - time.time()))
    while waiting.exists() and time.time() < due.timestamp() + PATIENCE:
        await asyncio.sleep(0.02)
    return time.time()


def _closers_start(broker: redis.client.Monitor, games: list[Mafia], due: datetime) -> float:
    """Returns when beat handed the closer the tick that found the games due, as Redis saw it."""
    entries = LogEntry.objects.filter(game__in=[game.id for game in games], at__gte=due)
    first_close, start = entries.aggregate(at=Min("at"))["at"].timestamp(), 0.0
    for command in broker.listen():
        if command["time"] > first_close or start >= due.timestamp():
            break
        if command["command"].startswith("LPUSH deadlines"):
            start = command["time"]
    return start


def result_of(game: Mafia, due: datetime) -> list[tuple[int, int]]:
    """Returns the votes that decided the day. A game that did not get exactly one story has lost them all."""
    if Post.objects.filter(thread=game.thread_id, style=Post.Style.STORY, created_at__gte=due).count() != 1:
        return []
    counts = [entry.event for entry in game.context.view().entries if isinstance(entry.event, VotesCounted)]
    return [vote for count in counts for vote in count.votes]
