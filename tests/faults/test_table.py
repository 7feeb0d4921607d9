"""A table whose phones are spread over two server processes, which are then killed in mid-night."""

import json
import re
import shutil
import time
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from game_core.events import StepClosed
from tests.faults.services import PATIENCE, Redis, wait_for
from tests.faults.sites import submit
from werewolf.table.context import TableContext
from werewolf.table.models import Table


class Phone:
    def __init__(self, url, path, key, sockets):
        address = f"{url.replace('http', 'ws')}{path}socket/"
        headers = {"Cookie": f"table_key={key}"}
        options = {"origin": url, "additional_headers": headers, "proxy": None, "max_queue": None}
        self.socket = sockets.enter_context(connect(address, open_timeout=PATIENCE, **options))
        self.screen = self.sees("stage-")

    def do(self, command):
        self.socket.send(json.dumps({"type": "do", "command": command}))

    def ping(self):
        self.socket.send(json.dumps({"type": "ping", "sent": 0, "ready": True}))
        while json.loads(self.socket.recv(PATIENCE))["type"] != "pong":
            pass

    def sees(self, pattern):
        """Waits without pinging, so the news can only have come through Redis."""
        while not re.search(pattern, html := json.loads(self.socket.recv(PATIENCE)).get("html", "")):
            pass
        return html


@pytest.fixture
def redis(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not on the PATH")
    server = Redis(["redis-server", "--save", ""], tmp_path).start()
    yield server
    server.kill()


def serve_twice(site):
    urls = []
    for _ in range(2):
        site.serve()
        urls.append(site.url)
    return urls


def test_a_table_spans_processes_and_outlives_them(new_site, postgres, redis, look_into):
    database = postgres.start().create_database("tables")
    site = new_site(DATABASE_URL=database, REDIS_URL=redis.url)
    urls, keys, path = serve_twice(site), [], "/table/new/"
    for name in ("Anna", "Bert", "Cas", "Dina", "Eef"):
        with site.visitor() as visitor:
            path = submit(visitor, path, name=name).headers["Location"]
            keys.append(visitor.cookies["table_key"])

    with look_into(database), ExitStack() as sockets:
        phones = [Phone(urls[seat % 2], path, key, sockets) for seat, key in enumerate(keys)]
        Table.objects.update(house_rules={"pack_seconds": 15, "shortest_delay": 2, "longest_delay": 2})
        for command in ("seat_rest", "start", "cut 1"):
            phones[0].do(command)
        phones[1].sees("stage-night")
        state = TableContext(Table.objects.get()).game.state
        (wolf,), victim = state.holders("wolf"), state.holders("villager")[0]
        phones[wolf].do(f"tap 2 0 {victim}")
        phones[wolf].sees('aria-pressed="true"')

        site.kill()
        urls = serve_twice(site)
        phones = [Phone(urls[seat % 2], path, key, sockets) for seat, key in enumerate(keys)]
        assert all("stage-night" in phone.screen for phone in phones)
        assert 'aria-pressed="true"' in phones[wolf].screen

        def is_day():
            phones[0].ping()
            phones[1].ping()
            time.sleep(0.2)  # As a phone paces itself: a socket that floods is closed.
            return TableContext(Table.objects.get()).game.state.phase.is_day

        wait_for(is_day, "the dawn")
        state = TableContext(Table.objects.get()).game.state
        assert [death.seat for death in state.deaths] == [victim]
        assert [closed.serial for closed in state.events(StepClosed)] == [1, 2, 3, 4]
