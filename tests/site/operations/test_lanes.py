"""Lanes, through the ASGI application. Any view here can be made to hang until the test lets it go."""

import asyncio
import threading
from collections import Counter

import httpx
import pytest
from bs4 import BeautifulSoup
from django.http import HttpResponse
from django.urls import re_path, reverse
from django.views.decorators.csrf import csrf_exempt

from tests.factories import UserFactory
from werewolf import urls
from werewolf.operations import uptime, wsgi_bridge
from werewolf.operations.gateway import Gateway
from werewolf.operations.lanes import Lanes

released = threading.Event()
VOTE = "/t/any/reply/"
pytestmark = pytest.mark.django_db(transaction=True)


@csrf_exempt
def view(request):
    if "hang" in request.GET:
        released.wait(60)
    return HttpResponse(threading.current_thread().name.partition("_")[0])


urlpatterns = [re_path("", view), *urls.urlpatterns]


@pytest.fixture
def web(settings, monkeypatch):
    settings.ROOT_URLCONF = __name__
    monkeypatch.setattr(wsgi_bridge, "REFUSAL_PAUSE", 0)
    released.clear()
    web = Web()
    for lane in vars(web.lanes).values():
        if getattr(lane, "patience", None):
            lane.patience = 600  # So that a busy machine refuses nothing more.
    yield web
    released.set()


class Web:
    def __init__(self):
        self.gateway, self.hanging = Gateway(""), []
        self.lanes = self.gateway.pages.lanes

    async def ask(self, method, path, address="127.0.0.1", session="", **options):
        transport = httpx.ASGITransport(self.gateway, client=(address, 0))
        async with httpx.AsyncClient(transport=transport, cookies={"sessionid": session}) as client:
            return await client.request(method, f"http://testserver{path}", **options)

    async def flood(self, count, method, path, **options):
        """Returns once each request hangs, waits or has been refused."""
        self.hanging += [asyncio.create_task(self.ask(method, f"{path}?hang", **options)) for _ in range(count)]
        lanes = [lane for lane in vars(self.lanes).values() if hasattr(lane, "taken") and lane.name != "refusals"]
        async with asyncio.timeout(30):
            while sum(lane.taken for lane in lanes) != sum(not each.done() for each in self.hanging):
                await asyncio.sleep(0.01)

    async def drain(self):
        released.set()
        return Counter(answer.status_code for answer in await asyncio.gather(*self.hanging))


@pytest.fixture
def session_of(client_of):
    return lambda user: client_of(user).cookies["sessionid"].value


@pytest.mark.parametrize(
    ("lane", "method", "routes"),
    [
        ("answers", "POST", "forum:reply/x games:answer/x games:order/x games:sign_up/x"),
        ("passwords", "POST", "account_login account_signup account_reauthenticate account_change_password"),
        ("passwords", "POST", "account_reset_password_from_key/x/y accounts:first_run/x privacy:delete"),
        ("pictures", "POST", "forum:upload forum:avatar"),
        ("previews", "POST", "forum:preview forum:quote/x"),
        ("searches", "GET", "forum:search forum:activity/x"),
        ("exports", "GET", "privacy:download archive:html_export/x archive:script/x archive:votes/x"),
        ("pages", "GET", "forum:reply/x account_login archive:replay/x"),
        ("forms", "POST", "desk:deadline/x forum:draft/x"),
    ],
)
def test_each_route_has_its_lane(lane, method, routes):
    paths = [reverse(name, args=arguments) for name, *arguments in (route.split("/") for route in routes.split())]
    assert {Lanes().choose(method, path).name for path in paths} == {lane}


def test_a_vote_passes_while_every_other_lane_is_stuck(web):
    async def scene():
        for path in ("/accounts/login/", "/pictures/upload/", "/compose/preview/", "/search/", "/inbox/new/"):
            await web.flood(13, "POST", path)
        await web.flood(5, "GET", "/accounts/data/download/")
        await web.flood(5, "GET", "/")
        assert (await web.ask("POST", VOTE, session="anna")).text == "answers"
        return await web.drain()

    assert asyncio.run(scene()) == {200: 12 + 10 + 8 + 8 + 13 + 4 + 5, 503: 1 + 3 + 5 + 5 + 1}


def test_a_guest_cannot_queue_before_a_vote_or_keep_a_deadline_waiting(web, session_of):
    anna = session_of(UserFactory())

    async def scene():
        await web.flood(30, "POST", VOTE, session="madeup")
        assert len(uptime.reporter.arrivals) == web.lanes.answers.threads
        await web.flood(1, "POST", VOTE, session=anna)
        assert len(uptime.reporter.arrivals) == web.lanes.answers.threads + 1
        assert await web.drain() == {200: 31}
        assert (web.hanging[-1].result().text, uptime.reporter.arrivals) == ("answers", {})

    asyncio.run(scene())


def test_a_member_with_many_sessions_has_one_share_of_the_answers_lane(web, session_of):
    troll = UserFactory()
    sessions = [session_of(troll) for _ in range(20)]

    async def scene():
        for session in sessions:
            await web.flood(1, "POST", VOTE, session=session)
        return await web.drain()

    assert asyncio.run(scene()) == {200: 4 + 8, 503: 8}


def test_another_visitor_logs_in_after_one_turn_of_a_flood(web):
    async def scene():
        await web.flood(20, "POST", "/accounts/login/")
        await web.flood(1, "POST", "/accounts/login/", address="127.0.0.2")
        finished = []
        for task in [each for each in web.hanging if not each.done()]:
            task.add_done_callback(finished.append)
        await web.drain()
        return finished.index(web.hanging[-1])

    assert asyncio.run(scene()) == 1


def test_slow_work_that_has_waited_long_is_refused(web):
    async def scene():
        await web.flood(1, "GET", "/search/")
        web.lanes.searches.patience = 0.01
        answer = await web.ask("GET", "/search/", address="127.0.0.2")
        return answer.status_code, await web.drain()

    assert asyncio.run(scene()) == (503, {200: 1})


def refusal(web, method, path, **options):
    async def scene():
        await web.flood(12, method, path.partition("?")[0])
        answer = await web.ask(method, path, **options)
        await web.drain()
        return answer

    answer = asyncio.run(scene())
    assert (answer.status_code, answer.headers["Cache-Control"]) == (503, "no-store")
    return answer, BeautifulSoup(answer.content, "html.parser")


def test_a_refused_preview_keeps_the_text_and_speaks_the_visitors_language(web):
    form = {"text": "Anna </textarea> liegt", "reply_to": "x"}
    answer, page = refusal(web, "POST", "/compose/preview/", data=form, headers={"Accept-Language": "nl"})
    assert (page.h1.text, page.textarea.text.strip()) == ("Het is druk op de site", form["text"])
    assert page.select_one("main input")["value"] == "x"
    assert "default-src" in answer.headers["Content-Security-Policy"]


def test_a_refused_search_can_be_repeated(web):
    assert refusal(web, "GET", "/search/?q=wolf")[1].select_one("main a")["href"] == "?q=wolf"


def test_a_refused_log_in_does_not_show_its_password(web):
    answer, _page = refusal(web, "POST", "/accounts/login/", data={"login": "Anna", "password": "hush"})
    assert "Reload this page" in answer.text
    assert "hush" not in answer.text
