"""Reports every second that this web process is up, can store answers, and how far it has got with them.

A report is a write of its own, made whether or not anybody is playing. So a hold that follows from a missing report
says nothing about who tried to answer.
"""

import asyncio
import logging
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from uuid import uuid4

from django.db import Error, ProgrammingError, connection, transaction
from django.utils import timezone

from werewolf.operations.models import Uptime
from werewolf.operations.outages import SILENT_AFTER, Outage

logger = logging.getLogger(__name__)

REPORT_SECONDS = 1
# An event loop that stands still notes the arrival of requests too late. After a short stall, what it reads while it
# catches up counts from the stall's start. A longer one is an outage.
SHORTEST_STALL = timedelta(seconds=0.5)
LONGEST_STALL = timedelta(seconds=4)
CATCHING_UP = timedelta(seconds=0.5)
LOOK_SECONDS = 0.25
LONGEST_WAIT = timedelta(minutes=1)
ROOM_BYTES = 128 * 1024


class Reporter:
    def __init__(self) -> None:
        self.arrivals: dict[object, datetime] = {}
        self.uptime: Uptime | None = None  # As last stored.
        self.is_interrupted = False
        self.stopped_at: datetime | None = None
        self.looked_at = timezone.now()
        self.stall: Outage | None = None  # Only while the loop is catching up with it.
        self.stored_at: float | None = None  # On the monotonic clock; None while no reports are being made.
        self.is_failing = False

    def earliest_arrival(self) -> datetime:
        """Returns the earliest moment at which a request that has just been read can have reached this machine."""
        if self.stored_at is None:  # Nobody watches the loop.
            return timezone.now()
        now = self._look_at_the_clock()
        return max(self.stall.start, now - LONGEST_STALL) if self.stall else now

    @contextmanager
    def waiting(self, arrived_at: datetime) -> Iterator[None]:
        """Keeps deadlines after `arrived_at` from closing, until the block ends."""
        self.arrivals[key := object()] = arrived_at
        try:
            yield
        finally:
            del self.arrivals[key]

    def stop_taking_answers(self) -> None:
        self.stopped_at = self.stopped_at or timezone.now()

    def trouble(self) -> str:
        """Returns what keeps this process from storing answers, or ""."""
        if self.stored_at is None:
            return ""
        if self.is_failing or time.monotonic() - self.stored_at > SILENT_AFTER.total_seconds():
            return "answers cannot be stored"
        if self.uptime and self.uptime.seen_at - self.uptime.settled_until > LONGEST_WAIT:
            return "an answer has been waiting for over a minute"
        return ""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        thread = ThreadPoolExecutor(1, "uptime")
        self.uptime, self.stopped_at, self.looked_at, self.stored_at = None, None, timezone.now(), time.monotonic()
        await self.report(thread)
        tasks = [asyncio.create_task(self._keep_reporting(thread)), asyncio.create_task(self._keep_looking())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self.stop_taking_answers()
            await self.report(thread, is_last=True)
            self.stored_at = None

    async def report(self, thread: ThreadPoolExecutor, *, is_last: bool = False) -> None:
        """Extends the present uptime, or after an interruption ends it where it stood and begins another."""
        now, started = self._look_at_the_clock(), time.monotonic()
        ended = self.uptime if self.is_interrupted else None
        going_on = None if self.is_interrupted else self.uptime
        self.is_interrupted = False
        uptime = Uptime(
            id=going_on.id if going_on else uuid4(),
            since=going_on.since if going_on else now,
            seen_at=now,
            settled_until=min([self.earliest_arrival(), now, self.stopped_at or now, *self.arrivals.values()]),
            is_over=is_last,
        )
        try:
            await asyncio.get_running_loop().run_in_executor(thread, _store, uptime, ended)
        except (Error, OSError):
            if not self.is_failing:
                logger.exception("Answers cannot be stored")
            self.is_failing = self.is_interrupted = True
        else:
            self.uptime, self.stored_at, self.is_failing = uptime, time.monotonic(), False
            self.is_interrupted |= self.stored_at - started > SILENT_AFTER.total_seconds()

    async def _keep_reporting(self, thread: ThreadPoolExecutor) -> None:
        while True:
            await asyncio.sleep(REPORT_SECONDS)
            await self.report(thread)

    async def _keep_looking(self) -> None:
        """Tells a loop that stands still, as in a laptop that sleeps, from a report that is merely slow."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            self._look_at_the_clock()

    def _look_at_the_clock(self) -> datetime:
        before, self.looked_at = self.looked_at, timezone.now()
        gap = self.looked_at - before
        self.is_interrupted |= gap > LONGEST_STALL
        if SHORTEST_STALL < gap <= LONGEST_STALL:
            self.stall = Outage(self.stall.start if self.stall else before, self.looked_at)
        elif self.stall and not self.stall.end <= self.looked_at <= self.stall.end + CATCHING_UP:
            self.stall = None
        return self.looked_at


def _store(uptime: Uptime, ended: Uptime | None) -> None:
    """Keeps its connection until that fails, so that a restart of the database between two reports is noticed."""
    try:
        _check_for_room()
        with transaction.atomic():
            if ended:
                Uptime.objects.filter(pk=ended.pk).update(is_over=True)
            uptime.save()
    except Error:
        connection.close()
        raise


def _check_for_room() -> None:
    """Fails on a full disk, where a report could still overwrite its row while a vote finds no room for a new one."""
    if connection.vendor == "sqlite":
        with tempfile.TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as file:
            file.write(bytes(ROOM_BYTES))
        return
    # A ProgrammingError means that our role may not make temporary tables.
    with suppress(ProgrammingError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE IF NOT EXISTS room (filler name) ON COMMIT DELETE ROWS")
        cursor.execute("INSERT INTO room SELECT '' FROM generate_series(1, %s)", [ROOM_BYTES // 96])  # Bytes a row.


reporter = Reporter()
