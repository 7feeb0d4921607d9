"""Serves Django's pages from an event loop, on a few threads that last.

The loop reads the body and notes the time, and only then does the request wait in its lane. Django's own ASGI handler
gives each request a new thread and database connection, for over twice the CPU. a2wsgi is as fast as this, but reads
the body in the thread, so four slow senders hold up every vote (docs/performance.md).
"""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import parse_cookie
from django.utils import timezone

from werewolf.operations import busy, uptime
from werewolf.operations.arrival import ARRIVED_AT, is_too_large
from werewolf.operations.lanes import LaneFull, Lanes

Scope = dict[str, Any]
CHUNK_BYTES = 256 * 1024
# In seconds. A script that asks again at once would otherwise keep a core busy with refusals.
REFUSAL_PAUSE = 0.25


class SenderLeft(Exception):
    pass


class WsgiBridge:
    def __init__(self) -> None:
        self.django = WSGIHandler()
        self.lanes = Lanes()

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        environ = _environ(scope)
        with SpooledTemporaryFile(4 * CHUNK_BYTES) as answer:
            try:
                start = await self._serve(scope, environ, receive, answer)
            except SenderLeft:
                return
            await send(start)
            for message in _body_messages(answer):
                await send(message)

    async def _serve(self, scope: Scope, environ: dict[str, Any], receive: Any, answer: IO[bytes]) -> dict[str, Any]:
        lane, address = self.lanes.choose(scope["method"], scope["path"]), environ["REMOTE_ADDR"]
        view = partial(_answer, self.django, environ, answer)
        with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
            environ["wsgi.input"] = body
            arrival = partial(_read_body, scope["path"], environ, receive)
            try:
                if lane is self.lanes.pictures:
                    with lane.place(address):  # Taken first, which bounds the disk that uploads can fill.
                        await arrival()
                        return await self.lanes.run(lane, address, view)
                await arrival()
                if lane is self.lanes.answers:
                    return await self._serve_answer(environ, view)
                with lane.place(address):
                    return await self.lanes.run(lane, address, view)
            except LaneFull:
                if ARRIVED_AT not in environ:  # A sender who is cut off in mid-upload would never see the refusal.
                    await arrival(keep=False)
                return await self._refuse(environ, answer)

    async def _serve_answer(self, environ: dict[str, Any], view: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        environ[ARRIVED_AT] = uptime.reporter.earliest_arrival()
        with uptime.reporter.waiting(environ[ARRIVED_AT]):
            session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME, "")
            if sender := await self.lanes.who_may_answer(session):
                with self.lanes.answers.place(sender):
                    return await self.lanes.run(self.lanes.answers, sender, view)
        # A guest has no answer to give, so no deadline waits for this.
        with self.lanes.forms.place(environ["REMOTE_ADDR"]):
            return await self.lanes.run(self.lanes.forms, environ["REMOTE_ADDR"], view)

    async def _refuse(self, environ: dict[str, Any], answer: IO[bytes]) -> dict[str, Any]:
        await asyncio.sleep(REFUSAL_PAUSE)
        lane, address = self.lanes.refusals, environ["REMOTE_ADDR"]
        try:
            with lane.place(address):
                return await self.lanes.run(lane, address, partial(_answer, busy.page, environ, answer))
        except LaneFull:
            return _answer(busy.sentence, environ, answer)


def _answer(application: Callable[..., Any], environ: dict[str, Any], answer: IO[bytes]) -> dict[str, Any]:
    """Runs a WSGI application and buffers its whole answer, so that a slow phone holds no thread."""
    start: dict[str, Any] = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        start["status"] = int(status[:3])
        start["headers"] = [(name.encode("ascii"), value.strip().encode("latin-1")) for name, value in headers]

    response = application(environ, start_response)
    try:
        for chunk in response:
            answer.write(chunk)
    finally:
        if hasattr(response, "close"):
            response.close()
    return start


async def _read_body(path: str, environ: dict[str, Any], receive: Any, *, keep: bool = True) -> None:
    """Reads the body, up to the size limit, and notes its size and when it had arrived."""
    size, declared, body = 0, int(environ.get("CONTENT_LENGTH", 0)), environ["wsgi.input"]
    while not is_too_large(path, max(size, declared)):
        message = await receive()
        if message["type"] == "http.disconnect":
            raise SenderLeft
        chunk = message.get("body", b"")
        size += body.write(chunk) if keep else len(chunk)
        if not message.get("more_body"):
            break
    body.seek(0)
    environ |= {"CONTENT_LENGTH": str(max(size, declared)), ARRIVED_AT: timezone.now()}


def _body_messages(answer: IO[bytes]) -> Iterator[dict[str, Any]]:
    size = answer.tell()
    answer.seek(0)
    for end in range(CHUNK_BYTES, max(size, 1) + CHUNK_BYTES, CHUNK_BYTES):
        yield {"type": "http.response.body", "body": answer.read(CHUNK_BYTES), "more_body": end < size}


def _environ(scope: Scope) -> dict[str, Any]:
    environ: dict[str, Any] = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:  # It could pass for the header of the same name with dashes.
            continue
        name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        if name not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            name = f"HTTP_{name}"
        if name in environ:
            value = environ[name] + ("; " if name == "HTTP_COOKIE" else ",") + value
        environ[name] = value
    return environ
