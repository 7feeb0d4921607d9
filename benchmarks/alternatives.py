"""Compares `forum.sql.prepared` and the WSGI bridge with what could replace them, in CPU time, PostgreSQL's included.

Run: uv run --group bench --with a2wsgi python -m benchmarks.alternatives
"""

import asyncio
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from functools import cache, partial
from types import FunctionType
from typing import Any
from unittest import mock

import django
import httpx
import psutil
from a2wsgi import WSGIMiddleware
from django.core.asgi import get_asgi_application
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.load import CSRF, WrongAnswer
from tests.faults.deployment import command_of
from tests.faults.services import Postgres

ROUNDS = 20  # With two replies in each, no seat votes more than the two times that a day allows.
CLOSES = 8
SLOW_SECONDS = 3
Query = Callable[..., list[Any]]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Postgres(*command_of("postgres")[1:]) as postgres:
        os.environ.update(DATABASE_URL=postgres.create_database("werewolf"), WEREWOLF_DATA_DIR=folder)
        os.environ.update(DJANGO_SETTINGS_MODULE="werewolf.settings", DJANGO_ALLOW_ASYNC_UNSAFE="true")
        django.setup()
        call_command("migrate", verbosity=0)
        asyncio.run(compare())


async def compare() -> None:
    # These need the site's models, which need its database's address.
    from benchmarks import seeding
    from werewolf.operations.wsgi_bridge import WsgiBridge

    bridge = WsgiBridge()
    variants = {
        "as it is": (bridge, ExitStack),
        "the ORM": (bridge, partial(queries_replaced, through_the_orm)),
        "Manager.raw": (bridge, partial(queries_replaced, through_raw)),
        "unprepared": (bridge, partial(mock.patch, "forum.sql._cursor", lambda: connection.cursor())),
        "a2wsgi": (WSGIMiddleware(get_wsgi_application(), workers=4), ExitStack),
        # Each request has a new thread there, so its connection cannot last.
        "Django's ASGI": (get_asgi_application(), partial(mock.patch.dict, connection.settings_dict, CONN_MAX_AGE=0)),
    }
    games = {name: seeding.new_game() for name in variants}
    for game in games.values():
        seeding.fill(game.thread_id, [player.persona for player in game.context.seated], 500)
    seeding.vacuum()
    spent: dict[str, Counter[str]] = defaultdict(Counter)
    for number in range(ROUNDS + 1):  # The first warms up.
        for name in list(variants)[:: -1 if number % 2 else 1]:
            application, patch = variants[name]
            with patch():
                for request, times in ((page, 10), (reply, 2)):
                    start = cpu_seconds()
                    for turn in range(number * times, (number + 1) * times):
                        await request(application, games[name], turn)
                    spent[name][request.__name__] += bool(number) * (cpu_seconds() - start) / times / ROUNDS
    for _ in range(CLOSES):
        for name in ("as it is", "the ORM"):
            spent[name]["close"] += closing_seconds(variants[name][1]) / CLOSES
    ours = spent["as it is"]
    for name, seconds in spent.items():
        print(
            f"{name:14}",
            *(f"{kind} {1000 * each:5.1f} ms x{each / ours[kind]:.2f}  " for kind, each in seconds.items()),
        )
    for name in ("as it is", "a2wsgi"):
        seconds = await reply_beside_slow_senders(variants[name][0], seeding.new_game())
        print(f"{name:14} a reply beside four forms that take {SLOW_SECONDS} s to arrive: {seconds:.2f} s")


def closing_seconds(patch: Callable[[], Any]) -> float:
    """Returns the CPU time that it takes to close a new game's first day, on which all have voted."""
    from benchmarks import seeding
    from werewolf.games.deadlines.closer import close_due_phases
    from werewolf.games.models import Game

    game = seeding.new_game()
    for seat in range(seeding.SEATS):
        game.vote(seat, 0 if seat else 1)
    past = timezone.now() - timedelta(minutes=3)
    Game.objects.filter(pk=game.id).update(deadline=past, due_at=past)
    with patch():
        start = cpu_seconds()
        close_due_phases()
        seconds = cpu_seconds() - start
    if game.context.view().phase.is_day:
        raise WrongAnswer("The day was not closed")
    return seconds


async def reply_beside_slow_senders(application: Any, game: Any) -> float:
    async def with_slow_body(scope: Any, receive: Any, send: Any) -> None:
        async def late() -> Any:
            await asyncio.sleep(SLOW_SECONDS)
            return await receive()

        await application(scope, late, send)

    slow = asyncio.gather(*(reply(with_slow_body, game, turn) for turn in range(1, 5)))
    await asyncio.sleep(0.2)
    start = time.perf_counter()
    await reply(application, game, 0)
    seconds = time.perf_counter() - start
    await slow
    return seconds


async def page(application: Any, game: Any, turn: int) -> None:
    await ask(application, game.sessions[turn % len(game.sessions)], f"/t/{game.thread_id}/?page=last", 200)


async def reply(application: Any, game: Any, turn: int) -> None:
    seats = len(game.sessions)
    text = game.vote_for((turn + 1 + turn // seats) % seats)
    form = {"text": text, "step": 1, "token": turn, "csrfmiddlewaretoken": CSRF}
    await ask(application, game.sessions[turn % seats], f"/t/{game.thread_id}/reply/", 302, form)


async def ask(application: Any, session: str, path: str, status: int, form: dict[str, Any] | None = None) -> None:
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}"}
    request = httpx.Request("POST" if form else "GET", f"http://localhost{path}", data=form, headers=headers)
    answer = await httpx.ASGITransport(application).handle_async_request(request)
    if answer.status_code != status:
        raise WrongAnswer(f"{path} was answered with {answer.status_code}")


def cpu_seconds() -> float:
    """Returns the time used by this process and by PostgreSQL's, those that have ended included."""
    seconds = time.process_time()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


@contextmanager
def queries_replaced(replace: Callable[[Query], Query]) -> Iterator[None]:
    """Puts something else in the place of every function that is decorated with `prepared`."""
    with ExitStack() as stack:
        for module in [module for name, module in sys.modules.items() if name.startswith(("forum.", "werewolf."))]:
            for name, value in list(vars(module).items()):
                if type(value) is FunctionType and value.__code__.co_qualname == "prepared.<locals>.run":
                    stack.enter_context(mock.patch.object(module, name, replace(value)))
        yield


def through_the_orm(query: Query) -> Query:
    return lambda *arguments: list(query.__wrapped__(*arguments))


@cache
def through_raw(query: Query) -> Query:
    """Runs ready SQL through `Manager.raw`, as if written by hand. That loads neither joined models nor tuples, so
    such queries stay as they are, which flatters this variant."""
    from forum.sql import _Placeholder

    places = map(_Placeholder, range(query.__wrapped__.__code__.co_argcount))
    with transaction.atomic():
        queryset = query.__wrapped__(*places)
        sql, parameters = queryset.query.sql_with_params()
    if queryset.query.select_related or queryset.query.values_select:
        return query

    def run(*arguments: Any) -> list[Any]:
        values = [arguments[each.place] if isinstance(each, _Placeholder) else each for each in parameters]
        return list(queryset.model.objects.raw(sql, values))

    return run


if __name__ == "__main__":
    main()
