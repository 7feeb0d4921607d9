"""Sends requests to the loopback address. It shares the cores with the servers, so it does as little as it can."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "c" * 32
FORM = "application/x-www-form-urlencoded"
BOUNDARY = "b" * 32
CLIENTS = 4
TIMEOUT_SECONDS = 60


class WrongAnswer(Exception):
    pass


class Answer(NamedTuple):
    status: int
    head: str
    body: bytes
    seconds: float

    @property
    def location(self) -> str:
        return next(line.split()[1] for line in self.head.splitlines() if line.lower().startswith("location:"))


@dataclass(frozen=True)
class Visitor:
    """A logged-in client. Each request has a connection of its own, since gunicorn's workers keep none open."""

    port: int
    session: str
    headers: Mapping[str, str] = field(default_factory=lambda: {"Host": "localhost"})

    async def get(self, path: str, holding: Sequence[str] = (), status: int | None = 200) -> Answer:
        """Fetches a page. Raises `WrongAnswer` unless the answer holds these texts, in this order."""
        answer, place = await self._ask(f"GET {path}", status), 0
        for text in holding:
            if (place := answer.body.find(text.encode(), place)) < 0:
                raise WrongAnswer(f"{path} does not hold {text!r}")
        return answer

    async def post(self, path: str, status: int | None = 302, **fields: object) -> Answer:
        """Sends a form. Raises `WrongAnswer` unless it is accepted, which both forums say with a redirect."""
        return await self._ask(f"POST {path}", status, urlencode({"csrfmiddlewaretoken": CSRF, **fields}).encode())

    async def upload(self, path: str, field: str, content: bytes) -> Answer:
        part = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
        head = f'{part}"csrfmiddlewaretoken"\r\n\r\n{CSRF}\r\n{part}"{field}"; filename="file"\r\n\r\n'
        form = head.encode() + content + f"\r\n--{BOUNDARY}--\r\n".encode()
        return await self._ask(f"POST {path}", None, form, f"multipart/form-data; boundary={BOUNDARY}")

    async def _ask(self, request: str, status: int | None, form: bytes = b"", kind: str = FORM) -> Answer:
        headers = {**self.headers, "Cookie": f"sessionid={self.session}; csrftoken={CSRF}", "Accept-Encoding": "gzip"}
        if form:
            headers |= {"Content-Type": kind, "Content-Length": str(len(form))}
        lines = [f"{request} HTTP/1.0", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        start = time.perf_counter()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
            try:
                writer.write("\r\n".join(lines).encode() + form)
                head, _, body = (await reader.read()).partition(b"\r\n\r\n")
            finally:
                writer.close()
        answer = Answer(int(head[9:12] or 0), head.decode("latin-1"), body, time.perf_counter() - start)
        if status not in (None, answer.status):
            raise WrongAnswer(f"{request} was answered with {answer.status}")
        return answer


@dataclass(frozen=True)
class Page:
    """An address, who asks for it in turn, and what each answer must hold."""

    readers: Sequence[Visitor]
    path: str
    holding: Sequence[str] = ()
    status: int = 200

    async def read(self, turn: int = 0) -> Answer:
        return await self.readers[turn % len(self.readers)].get(self.path, self.holding, self.status)

    async def seconds(self, times: int) -> float:
        """Returns the median time for one reader on an idle site."""
        return median([(await self.read(turn)).seconds for turn in range(times)])

    async def per_second(self, seconds: float) -> float:
        """Returns the pages a second, with enough readers at once to keep both web processes busy."""
        start, done = time.perf_counter(), 0

        async def keep_reading(turn: int) -> None:
            nonlocal done
            while time.perf_counter() < start + seconds:
                await self.read(turn)
                turn, done = turn + CLIENTS, done + 1

        await asyncio.gather(*map(keep_reading, range(CLIENTS)))
        return done / (time.perf_counter() - start)
