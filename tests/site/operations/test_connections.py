"""Connections that keep the server waiting, against uvicorn on the loopback address with its patience cut short."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
import uvicorn

from werewolf.operations import connections, listening, uptime

HEAD = b"POST / HTTP/1.1\r\nHost: here\r\nContent-Length: 100000\r\n\r\n"
LARGE = 30_000_000


async def application(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    if scope["path"] == "/slow":
        await asyncio.sleep(3 * connections.PATIENCE_SECONDS)
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": bytes(LARGE) if scope["path"] == "/large" else b"done"})


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(uptime, "reporter", uptime.Reporter())


@asynccontextmanager
async def serving():
    options = {"lifespan": "off", "log_config": None, "timeout_keep_alive": 600, "timeout_graceful_shutdown": 1}
    server = uvicorn.Server(uvicorn.Config(application, http=connections.ImpatientProtocol, **options))
    with listening.listen("127.0.0.1", 0) as listener:
        address, task = listener.getsockname(), asyncio.create_task(server.serve([listener]))

        async def connect(sent=b""):
            reader, writer = await asyncio.open_connection(*address)
            writer.write(sent)
            return reader, writer

        try:
            async with asyncio.timeout(20):
                yield connect
        finally:
            server.should_exit = True
            await task


async def until_closed(reader):
    received = 0
    with suppress(ConnectionError):
        while chunk := await reader.read(2**20):
            received += len(chunk)
    return received


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode()


@pytest.mark.parametrize("trickles", [False, True])
@pytest.mark.parametrize("sent", [b"", b"GET /", HEAD + bytes(50_000), get("/") + b"GET /"], ids=len)
def test_an_idle_or_half_sent_connection_is_closed(sent, trickles):
    async def scene():
        async with serving() as connect:
            reader, writer = await connect(sent)
            closed = asyncio.create_task(until_closed(reader))
            while trickles and not closed.done():
                writer.write(b"a" if sent else b"\r\n")
                await asyncio.sleep(0.05)
            await closed
            assert not connections.ImpatientProtocol.waiting

    asyncio.run(scene())


def test_a_request_that_waits_for_the_site_is_not_cut_off():
    async def scene():
        async with serving() as connect:
            reader, _writer = await connect(get("/slow"))
            return await reader.readline()

    assert b"200" in asyncio.run(scene())


def test_an_answer_that_nobody_reads_is_dropped():
    async def scene():
        async with serving() as connect:
            reader, _writer = await connect(get("/large"))
            await reader.readline()
            while connections.ImpatientProtocol.waiting:
                await asyncio.sleep(0.05)
            return await until_closed(reader)

    assert asyncio.run(scene()) < LARGE


def test_past_the_limit_the_longest_silent_connection_makes_room(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 600)
    monkeypatch.setattr(connections, "most_waiting", lambda: 3)

    async def scene():
        async with serving() as connect:
            idle = [await connect() for _ in range(3)]
            reader, _writer = await connect(get("/"))
            assert b"200" in await reader.readline()
            await until_closed(idle[0][0])
            assert not idle[1][0].at_eof()

    asyncio.run(scene())
    assert uptime.reporter.stopped_at
