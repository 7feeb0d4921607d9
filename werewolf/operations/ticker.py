"""Runs the periodic jobs inside a web process, each on a thread of its own, so that none can delay the closer."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

from asgiref.sync import sync_to_async
from django.conf import settings

from werewolf.operations import jobs

FALLBACK_SECONDS = 5


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    if settings.REDIS_URL:
        work = [_repeat(jobs.close_overdue_phases, FALLBACK_SECONDS)]
    else:
        work = [_repeat(partial(jobs.run, name), seconds) for name, seconds in jobs.declared().items()]
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _repeat(job: Callable[[], None], seconds: float) -> None:
    # Through `sync_to_async`, a job's `async_to_sync` comes back to this loop, where the sockets are.
    run_once = sync_to_async(job, thread_sensitive=False, executor=ThreadPoolExecutor(1, "ticker"))
    while True:
        await run_once()
        await asyncio.sleep(seconds)
