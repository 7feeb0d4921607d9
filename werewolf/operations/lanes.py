"""Gives each kind of request threads of its own, so that slow work never stands before an answer."""

import asyncio
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings

from werewolf.operations.members import Members

Result = TypeVar("Result")

ANSWERS = re.compile(r"/t/[^/]+/reply/|/game/[^/]+/(answer|order|sign-up)/")
PASSWORDS = re.compile(r"/accounts/(login|signup|reauthenticate|email|password|first-run|2fa|data/delete)/.*")
PROVIDERS = re.compile(r"/accounts/\w+/login/callback/")
PREVIEWS = re.compile(r"/compose/preview/|/t/[^/]+/quote/")
SEARCHES = re.compile(r"/search/|/t/[^/]+/activity/")
EXPORTS = re.compile(r"/accounts/data/download/|/game/[^/]+/replay/.+")
# Slow work waits this many seconds at most for the answers to be through, with which it would share the interpreter.
GIVE_WAY_SECONDS = 1


class LaneFull(Exception):
    pass


@dataclass
class _Sender:
    turn: asyncio.Semaphore
    places: int = 0


class Lane:
    """Threads with a bounded queue. Senders take turns, so one with many requests delays another by one turn."""

    def __init__(
        self, name: str, *, threads: int, places: int, places_each: int, patience: float | None = None
    ) -> None:
        """A lane with `patience` is for slow work, which is refused once it has waited so many seconds."""
        self.name, self.threads, self.patience = name, threads, patience
        self.free_threads = asyncio.Semaphore(threads)
        self.places, self.places_each, self.taken = places, places_each, 0
        self.executor = ThreadPoolExecutor(threads, name)
        self.senders: dict[str, _Sender] = {}
        self.is_empty = asyncio.Event()
        self.is_empty.set()

    @contextmanager
    def place(self, name: str) -> Iterator[None]:
        """Keeps a place for a sender's request, or raises `LaneFull`."""
        sender = self.senders.get(name) or _Sender(asyncio.Semaphore(self.threads))
        if self.taken >= self.places or sender.places >= self.places_each:
            raise LaneFull
        self.senders[name] = sender
        sender.places += 1
        self.taken += 1
        self.is_empty.clear()
        try:
            yield
        finally:
            sender.places -= 1
            self.taken -= 1
            if not sender.places:
                del self.senders[name]
            if not self.taken:
                self.is_empty.set()


class Lanes:
    """The lanes of one process. A sender is an account in that of the answers, and an address in the others."""

    def __init__(self) -> None:
        self.answers = Lane("answers", threads=4, places=10_000, places_each=8)
        self.pages = Lane("pages", threads=4, places=2_000, places_each=1_000)
        self.forms = Lane("forms", threads=2, places=200, places_each=50)
        self.passwords = Lane("passwords", threads=1, places=36, places_each=12, patience=10)
        self.pictures = Lane("pictures", threads=1, places=24, places_each=10, patience=40)
        self.previews = Lane("previews", threads=1, places=24, places_each=8, patience=10)
        self.searches = Lane("searches", threads=1, places=24, places_each=8, patience=10)
        self.exports = Lane("exports", threads=1, places=8, places_each=4, patience=10)
        self.providers = Lane("providers", threads=1, places=24, places_each=8, patience=10)
        self.refusals = Lane("refusals", threads=1, places=200, places_each=100)
        self.members = Members()

    def choose(self, method: str, path: str) -> Lane:
        if SEARCHES.fullmatch(path):
            return self.searches
        if PROVIDERS.fullmatch(path):  # It waits for Discord or Google.
            return self.providers
        if EXPORTS.fullmatch(path):
            return self.exports
        if method in ("GET", "HEAD"):
            return self.pages
        if ANSWERS.fullmatch(path):
            return self.answers
        if PASSWORDS.fullmatch(path):
            return self.passwords
        if path.startswith(settings.PICTURE_PATHS):
            return self.pictures
        return self.previews if PREVIEWS.fullmatch(path) else self.forms

    async def who_may_answer(self, session_key: str) -> str | None:
        """Names the sender of an answer. While a thread is free any session may have it, but only members queue."""
        if not session_key:
            return None
        if self.answers.taken < self.answers.threads:
            return session_key
        return await self.members.account_of(session_key)

    async def run(self, lane: Lane, sender: str, work: Callable[[], Result]) -> Result:
        """Does the work of a request that has a place."""
        in_a_thread = sync_to_async(work, thread_sensitive=False, executor=lane.executor)
        if lane.patience is None:
            async with lane.senders[sender].turn:
                return await in_a_thread()
        async with AsyncExitStack() as turns:
            try:
                async with asyncio.timeout(lane.patience):
                    await turns.enter_async_context(lane.senders[sender].turn)
                    await turns.enter_async_context(lane.free_threads)
            except TimeoutError:
                raise LaneFull from None
            with suppress(TimeoutError):
                await asyncio.wait_for(self.answers.is_empty.wait(), GIVE_WAY_SECONDS)
            return await in_a_thread()
