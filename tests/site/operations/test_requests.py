"""The ASGI application, driven as the server drives it."""

import asyncio
import logging
import re
import threading
from datetime import UTC, datetime, timedelta
from unittest import mock
from urllib.parse import urlencode

import httpx
import pytest
import time_machine
from asgiref.testing import ApplicationCommunicator
from bs4 import BeautifulSoup
from django.db import OperationalError, connection
from django.http import JsonResponse
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from tests.factories import UserFactory
from werewolf import urls
from werewolf.operations import static_files
from werewolf.operations.gateway import site
from werewolf.operations.logs import DiscreetFormatter

MB = 1024 * 1024
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
thread_is_free = threading.Event()
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls(__name__)]


@csrf_exempt
def echo(request, **parts):
    if "slowly" in request.GET:
        thread_is_free.wait(60)
    facts = {"text": request.POST.get("text"), "files": [file.size for file in request.FILES.values()]}
    return JsonResponse(facts | parts | {"at": request.arrived_at, "from": request.META["REMOTE_ADDR"]})


def fail(request, token):
    try:
        {}[request.GET["role"]]
    except KeyError as error:
        raise ValueError(token) from error


async def greet(scope, receive, send):
    await send({"type": "websocket.accept"})


handler500 = urls.handler500
urlpatterns = [
    path("echo/", echo),
    path("echo/<word>/", echo),
    path("pictures/upload/", echo),
    path("fail/<token>/", fail, name="fail"),
    *urls.urlpatterns,
]


def browser():
    transport = httpx.ASGITransport(site(sockets=f"{__name__}.greet"))
    return httpx.AsyncClient(transport=transport, base_url="http://testserver")


def ask(method, url, **options):
    return asyncio.run(browser().request(method, url, **options))


def test_the_longest_post_fits_in_any_script():
    assert ask("POST", "/echo/", data={"text": "𐌰" * 50_000}).json()["text"] == "𐌰" * 50_000


def test_a_path_with_accents_arrives_as_typed():
    assert ask("GET", "/echo/żubr/").json()["word"] == "żubr"


@pytest.mark.parametrize(("declared", "most_read"), [({"Content-Length": str(900 * MB)}, 0), ({}, 3)])
def test_a_large_body_is_refused_in_words_without_being_read(declared, most_read):
    read = []

    async def endless():
        while True:
            read.append(1)
            yield b"x" * (MB // 2)

    answer = ask("POST", "/echo/", content=endless(), headers={"Accept-Language": "nl", **declared})
    assert (answer.status_code, len(read)) == (413, most_read)
    assert "meer dan 1 MB" in answer.text


def test_only_a_picture_may_be_larger():
    assert ask("POST", "/pictures/upload/", files={"picture": b"x" * 15 * MB}).json()["files"] == [15 * MB]
    assert ask("POST", "/echo/", files={"picture": b"x" * 2 * MB}).status_code == 413
    assert "15 MB at most" in ask("POST", "/pictures/upload/", files={"picture": b"x" * 17 * MB}).text


def test_a_request_has_arrived_when_its_last_byte_has():
    with time_machine.travel(NOON, tick=False) as clock:

        async def trickle():
            yield b"text=An"
            clock.shift(timedelta(seconds=5))
            yield b"na"

        form = {"Content-Type": "application/x-www-form-urlencoded"}
        answer = ask("POST", "/echo/", content=trickle(), headers=form).json()
    assert (answer["text"], answer["at"]) == ("Anna", "2027-03-01T12:00:05Z")


def test_waiting_for_a_thread_does_not_make_a_request_late():
    async def rush(clock):
        client, bodies_read = browser(), asyncio.Semaphore(0)

        async def body():
            yield b"vote"
            bodies_read.release()

        posts = [asyncio.create_task(client.post("/echo/?slowly", content=body())) for _ in range(22)]
        for _ in posts:
            await bodies_read.acquire()
        clock.shift(timedelta(minutes=1))
        thread_is_free.set()
        return {answer.json()["at"] for answer in await asyncio.gather(*posts)}

    with time_machine.travel(NOON, tick=False) as clock:
        assert asyncio.run(rush(clock)) == {"2027-03-01T12:00:00Z"}


@pytest.mark.parametrize(("proxies", "address"), [(0, "127.0.0.1"), (1, "127.0.0.3"), (2, "127.0.0.2")])
def test_only_our_own_proxies_are_believed_about_the_address(settings, proxies, address):
    settings.PROXY_COUNT = proxies
    headers = {"X-Forwarded-For": "made-up, 127.0.0.2, 127.0.0.3", "X_Forwarded_For": "made-up"}
    assert ask("GET", "/echo/", headers=headers).json()["from"] == address


@pytest.mark.parametrize(
    ("sent", "known_as"), [("2001:db8:1:2:aaaa::7", "2001:db8:1:2::"), ("::ffff:127.0.0.9", "127.0.0.9")]
)
def test_an_ipv6_visitor_is_known_by_the_network_in_which_any_address_is_free(settings, sent, known_as):
    settings.PROXY_COUNT = 1
    assert ask("GET", "/echo/", headers={"X-Forwarded-For": sent}).json()["from"] == known_as


@pytest.fixture(scope="module")
def collected():
    static_files.collect()


def test_static_files_are_compressed_and_kept_for_good(collected):
    answer = ask("GET", static("theme/theme.css"), headers={"Accept-Encoding": "gzip"})
    assert answer.headers["Content-Encoding"] == "gzip"
    assert "immutable" in answer.headers["Cache-Control"]


@pytest.mark.parametrize(
    "address",
    ["/static/theme/theme.css", "/static/0123456789/theme/theme.css", "/static/0123456789/moderation/bench.css"],
)
def test_a_static_file_answers_at_its_plain_address_and_at_that_of_version_1(address):
    assert "immutable" not in ask("GET", address).raise_for_status().headers["Cache-Control"]


def test_every_file_that_a_template_or_a_script_names_has_a_hashed_address(collected, settings):
    templates = "".join(file.read_text() for file in (settings.BASE_DIR / "templates").rglob("*.html"))
    named = {static(name) for name in re.findall(r"{% static ['\"](.+?)['\"]", templates)}
    scripts = "".join(ask("GET", address).text for address in named if address.endswith(".js"))
    imported = set(re.findall(r"""(?:from|import\(?) ?["'](\./.+?)["']""", scripts))
    assert named
    assert imported
    assert [name for name in named | imported if not re.search(static_files.HASHED_NAME, name)] == []


@pytest.mark.parametrize(
    ("origin", "verdict"),
    [("http://laptop:8000", "accept"), ("http://laptop:9000", "close"), ("null", "close"), ("", "close")],
)
def test_a_socket_opens_only_from_our_own_pages(origin, verdict):
    async def connect():
        headers = [(b"host", b"laptop:8000"), (b"origin", origin.encode())]
        scope = {"type": "websocket", "path": "/", "headers": headers}
        return await ApplicationCommunicator(site(sockets=f"{__name__}.greet"), scope).receive_output(30)

    assert asyncio.run(connect())["type"] == f"websocket.{verdict}"


def test_the_log_says_where_a_page_failed_but_not_on_what(caplog):
    assert ask("GET", "/fail/Anna/?" + urlencode({"role": "seer"})).status_code == 500
    [record] = [record for record in caplog.records if record.levelno >= logging.WARNING]
    entry = DiscreetFormatter().format(record)
    assert all(word in entry for word in ("500 on fail", "in fail", "KeyError", "ValueError"))
    assert "Anna" not in entry
    assert "seer" not in entry


def test_a_post_that_meets_a_dead_database_comes_back_to_be_sent_again(client_of):
    client = client_of(UserFactory())
    client.raise_request_exception = False
    sent = {"text": "\nI vote for </textarea> Anna", "token": "once", "step": "3"}
    with connection.execute_wrapper(mock.Mock(side_effect=OperationalError)):
        answer = client.post("/t/any/reply/", sent)
    assert answer.status_code == 500
    form = BeautifulSoup(answer.content, "html.parser").select_one("main form")
    assert form.textarea.text.removeprefix("\n") == sent.pop("text")
    assert {field["name"]: field["value"] for field in form.select("input")} == sent


def test_a_form_without_its_token_is_refused_with_the_text_kept():
    answer = ask("POST", "/t/any/reply/", data={"text": "I vote for Anna"})
    page = BeautifulSoup(answer.content, "html.parser")
    assert (answer.status_code, page.textarea.text.strip()) == (403, "I vote for Anna")
    assert not page.select("main form")
