"""A double tap creates nothing twice. Every form is in the table of who may do what, so this walks that table."""

from copy import deepcopy

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.test import Client
from django.urls import reverse

from forum.actions.starting import start_topic
from forum.models import Board
from tests.factories import BoardFactory
from tests.forms import as_filled_in
from tests.play import member
from tests.secrecy.routes import named_routes
from tests.secrecy.undoing import undone
from tests.site.community import Community
from tests.site.test_who_may import ROWS
from werewolf.games.models import Game
from werewolf.operations import once

BOOKKEEPING = ("sessions", "operations")


def counts():
    models = (model for model in apps.get_models() if model._meta.app_label not in BOOKKEEPING)
    return {model._meta.label: model._base_manager.count() for model in models}


def doubled_by_a_second_tap(community):
    doubled = []
    for row in (row for row in ROWS if row.form is not None and row.who and row.changes):
        things, client = community.things, community.clients[min(row.who)]
        url = f"{reverse(row.route, args=[things[thing] for thing in row.things])}?{row.query}"
        form = {field: value.format_map(things) for field, value in row.form.items()}
        form |= {"csrfmiddlewaretoken": "this page's", "token": "this page's"}
        cookies = deepcopy(client.cookies)
        with undone():
            after = []
            for _tap in range(2):
                assert client.post(url, form).status_code < 500
                client.cookies = deepcopy(cookies)  # The second tap leaves before the first is answered.
                after.append(counts())
        if any(after[1][model] > count for model, count in after[0].items()):
            doubled.append(row.route)
    return doubled


def test_no_form_creates_anything_on_a_second_tap(db, clock, monkeypatch):
    assert named_routes().keys() >= once.ROUTES
    community = Community(clock)
    assert doubled_by_a_second_tap(community) == []
    monkeypatch.setattr(once, "ROUTES", set())
    assert "forum:manage_boards" in doubled_by_a_second_tap(community)


def form_on(client, url):
    return as_filled_in(BeautifulSoup(client.get(url).text, "html.parser").select("main form")[-1])


@pytest.fixture
def browser(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(member("Leader", is_superuser=True))
    return client


def test_both_taps_lead_to_the_one_game_and_a_fresh_form_makes_another(browser):
    BoardFactory()
    url = f"{reverse('planning:announce')}?ruleset=mafia"
    form = form_on(browser, url) | {"title": "Full moon"}
    assert browser.post(url, form).url == browser.post(url, form).url == Game.objects.get().get_absolute_url()
    browser.post(url, form_on(browser, url) | {"title": "Full moon"})
    assert Game.objects.count() == 2


def test_a_form_that_was_refused_can_be_mended_and_sent_again(browser):
    url = reverse("forum:manage_boards")
    form = form_on(browser, url)
    assert [browser.post(url, form | {"name": name}).status_code for name in ("", "", "Games")] == [200, 200, 302]
    assert Board.objects.get().name == "Games"


def test_the_second_tap_makes_a_guest_the_host_of_the_table_that_the_first_opened(db):
    phone = Client(enforce_csrf_checks=True)
    form = form_on(phone, reverse("table:home")) | {"name": "Host"}
    cookies = deepcopy(phone.cookies)
    first = phone.post(reverse("table:open"), form)
    phone.cookies = cookies
    assert phone.post(reverse("table:open"), form).url == first.url
    assert 'id="act"' in phone.get(first.url).text


def test_a_form_acts_again_once_another_has_undone_it(browser):
    thread = start_topic(member("Leader"), BoardFactory(), "Café", "Hello")
    url = reverse("forum:arrange", args=[thread.pk])
    token = form_on(browser, url)["csrfmiddlewaretoken"]
    for change in ("lock", "unlock", "lock"):
        browser.post(url, {"csrfmiddlewaretoken": token, "change": change})
        thread.refresh_from_db()
        assert thread.locked == (change == "lock")
