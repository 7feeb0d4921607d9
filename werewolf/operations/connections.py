"""Closes connections that keep the server waiting: idle, half-sent, or not reading their answer.

uvicorn times only the pause between two requests, and any byte stops that timer. It takes a protocol class instead.
"""

import asyncio
import sys
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# Longer than a proxy keeps an idle connection, so that no vote is sent down one that is closing.
PATIENCE_SECONDS = 50
SLOWEST_BYTES_A_SECOND = 2_000
LONGEST_HEAD_BYTES = 128 * 1024
MOST_OPEN_FILES = 10_240


@cache
def most_waiting() -> int:
    """Lets the process open more files where it may, and returns how many connections can be left waiting."""
    if sys.platform == "win32":
        return 400
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < MOST_OPEN_FILES:
        wanted = min(hard, MOST_OPEN_FILES) if hard >= 0 else MOST_OPEN_FILES
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return (min(soft, MOST_OPEN_FILES) if soft >= 0 else MOST_OPEN_FILES) // 3


class ImpatientProtocol(HttpToolsProtocol):
    # The connections that wait for their peer, with their timers. The first has been silent longest.
    waiting: ClassVar[dict["ImpatientProtocol", asyncio.TimerHandle]] = {}
    head_bytes: int | None = 0  # None once the head is whole.
    body_due = 0.0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self.waiting) >= most_waiting():
            next(iter(self.waiting)).give_up()
        self.wait_for_peer()

    def data_received(self, data: bytes) -> None:
        if self.head_bytes is not None:
            if self.head_bytes > LONGEST_HEAD_BYTES:
                return self.give_up()
            self.head_bytes += len(data)
        return super().data_received(data)

    def on_headers_complete(self) -> None:
        self.head_bytes, self.body_due = None, self.loop.time() + PATIENCE_SECONDS
        self.wait_for_peer()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        now = self.loop.time()
        self.body_due = min(self.body_due + len(body) / SLOWEST_BYTES_A_SECOND, now + PATIENCE_SECONDS)
        self.wait_for_peer(self.body_due - now)
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self.head_bytes = 0
        if self.cycle and not self.cycle.response_complete and not self.flow.write_paused:
            self.stop_waiting()  # It is our turn.

    def on_response_complete(self) -> None:
        self.wait_for_peer()
        super().on_response_complete()

    def handle_websocket_upgrade(self) -> None:
        self.stop_waiting()  # A socket has pings.
        super().handle_websocket_upgrade()

    def pause_writing(self) -> None:
        self.wait_for_peer()
        super().pause_writing()

    def resume_writing(self) -> None:
        self.wait_for_peer()
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_waiting()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        from werewolf.operations import uptime  # Not above: a worker loads this module before Django.

        uptime.reporter.stop_taking_answers()  # The port is closed by now, though the process may linger.
        super().shutdown()

    def wait_for_peer(self, seconds: float | None = None) -> None:
        self.stop_waiting()
        if self in self.connections:
            self.waiting[self] = self.loop.call_later(PATIENCE_SECONDS if seconds is None else seconds, self.give_up)

    def stop_waiting(self) -> None:
        if timer := self.waiting.pop(self, None):
            timer.cancel()

    def give_up(self) -> None:
        self.stop_waiting()
        self.transport.abort()
