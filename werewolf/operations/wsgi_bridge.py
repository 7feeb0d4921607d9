"""Serves Django's pages from an event loop, on a few threads that last.

The loop reads the body and notes the time, and only then does the request wait for a thread. Django's own ASGI handler
gives each request a new thread and database connection, for over twice the CPU. a2wsgi is as fast as this, but reads
the body in the thread, so four slow senders hold up every vote (docs/performance.md).
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponseBase
from django.utils import timezone

from werewolf.operations.arrival import ARRIVED_AT, is_too_large

Scope = dict[str, Any]
CHUNK_BYTES = 256 * 1024


class WsgiBridge:
    def __init__(self) -> None:
        self.django = WSGIHandler()
        # Apart, so that a vote does not queue behind everybody who is reloading the thread.
        self.readers = ThreadPoolExecutor(4, "reader")
        self.writers = ThreadPoolExecutor(4, "writer")

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        environ = _environ(scope)
        with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
            size = await _read_body(scope["path"], int(environ.get("CONTENT_LENGTH", 0)), receive, body)
            if size is None:
                return
            body.seek(0)
            environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(size), ARRIVED_AT: timezone.now()}
            threads = self.readers if scope["method"] in ("GET", "HEAD") else self.writers
            with SpooledTemporaryFile(4 * CHUNK_BYTES) as answer:
                start = await sync_to_async(self._answer, thread_sensitive=False, executor=threads)(environ, answer)
                await send(start)
                for message in _body_messages(answer):
                    await send(message)

    def _answer(self, environ: dict[str, Any], answer: IO[bytes]) -> dict[str, Any]:
        """Runs the view and buffers its whole answer, so that a slow phone holds no thread."""
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode("ascii"), value.strip().encode("latin-1")) for name, value in headers]

        response: HttpResponseBase = self.django(environ, start_response)
        try:
            for chunk in response:
                answer.write(chunk)
        finally:
            response.close()
        return start


async def _read_body(path: str, declared: int, receive: Any, body: IO[bytes]) -> int | None:
    """Reads the body and returns its size, or None if the sender left. It stops at the size limit."""
    size = 0
    while not is_too_large(path, max(size, declared)):
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        size += body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    return max(size, declared)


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
