"""What is built or rendered only once must never show yesterday's facts, or another reader's."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Count
from django.test import Client
from django.utils import timezone

from forum.models import Persona, Thread
from forum.pages.fragments import fragment
from forum.sql import prepared
from tests.play import member
from werewolf.accounts.actions import change_settings
from werewolf.accounts.models import User
from werewolf.operations.arrival import ARRIVED_AT


@pytest.fixture
def day(mafia):
    return mafia(["Bodo", "Cora", "Dirk", "Elke", "Falk"], Anke="mafioso", options={"start": "day"})


def part(page, css_class):
    return re.search(rf'class="{css_class}">(.*?)</(ul|ol|p)>', page, re.DOTALL)[1]


def test_the_next_page_shows_a_new_vote_a_new_name_and_a_new_phase(day):
    assert "Nobody has voted yet." in day.page("Bodo")
    day.say("Cora", "[color=blue]Dirk[/color]")
    assert "Dirk" in part(day.page("Bodo"), "tally")
    Persona.objects.filter(name="Dirk").update(name="Dietrich")
    assert all("Dietrich" in part(day.page("Bodo"), each) for each in ("tally", "roster"))
    for name in ("Anke", "Bodo", "Elke", "Falk"):
        day.say(name, "[color=blue]Dietrich[/color]")
    day.reach_deadline()
    page = day.page("Bodo")
    assert 'class="tally"' not in page
    assert "Dietrich" in part(page, "roster roster-dead")


def test_each_reader_gets_his_own_role_language_and_time(day):
    change_settings(member("Cora"), name="Cora", language="de", time_zone="Asia/Tokyo")
    pages = {name: day.page(name) for name in ("Anke", "Bodo", "Cora")}
    assert len({part(page, "role-name") for page in pages.values()}) == 3
    assert ["+09:00" in part(page, "phase") for page in pages.values()] == [False, False, True]


def test_a_form_in_a_fragment_carries_the_token_of_each_browser(day):
    for _browser in range(2):
        client = Client(enforce_csrf_checks=True)
        client.force_login(member("Bodo"))
        page = client.get(day.game.thread.get_absolute_url()).text
        action, token = re.search(r'action="([^"]*logout/)".*?value="(\w+)"', page).groups()
        assert client.post(action, {"csrfmiddlewaretoken": token}).status_code == 302


@pytest.mark.django_db
def test_a_fragment_takes_no_fact_that_could_change_behind_its_back():
    with pytest.raises(TypeError, match="User"):
        fragment("games/panels/composer.html", names=(member("Bodo"),))


def test_a_prepared_query_finds_what_the_orm_finds(day):
    def threads(title, before):
        found = Thread.objects.filter(title=title, created_at__lte=before).select_related("board", "last_author")
        return found.annotate(members=Count("memberships")).order_by("owner")

    def facts(found):
        return [(each.sections, each.created_at, each.locked, each.members, str(each.board)) for each in found]

    run, now = prepared(threads), timezone.now()
    cases = [(day.game.title, now), (day.player("Bodo").thread.title, now), (day.game.title, now - timedelta(days=9))]
    assert [facts(run(*case)) for case in cases] == [facts(threads(*case)) for case in cases]
    assert [bool(run(*case)) for case in cases] == [True, True, False]


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: Session.objects.all().delete(),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(password="changed"),
    ],
)
def test_a_session_that_has_ended_opens_nothing(client_of, end):
    client = client_of(member("Bodo"))
    assert client.get("/inbox/").status_code == 200
    end()
    assert client.get("/inbox/").status_code == 302


def test_a_garbled_session_cookie_is_a_visitor(client_of):
    client = client_of(None)
    assert client.get("/inbox/", HTTP_COOKIE=f'{settings.SESSION_COOKIE_NAME}="garbled\\000cookie"').status_code == 302


def test_a_poll_that_had_to_queue_gives_way_and_the_next_brings_its_news(day):
    day.say("Cora", "Good morning")
    client, poll = day.client("Bodo"), f"/t/{day.game.thread_id}/news/?after=1&end=1"
    queued = {ARRIVED_AT: timezone.now() - timedelta(seconds=3)}
    assert client.get(poll, **queued).status_code == 204
    assert "Good morning" in client.get(poll + "&anyway=1", **queued).text
    assert "Good morning" in client.get(poll).text
