"""What one visitor can make the site store or render."""

import random
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from forum import rates
from forum.markup import MAX_LENGTH, MarkupError, parse, render
from forum.markup.parser import ALWAYS_FITS, MAX_HTML
from forum.policy import NotAllowed
from tests.factories import PASSWORD

EVERY_STYLE = "[b][i][u][s][color=orange][size=7]"


@pytest.mark.parametrize("route", ["forum:reply", "forum:draft"])
def test_a_guests_text_is_never_stored_and_a_long_one_is_handed_back(topic, client, route):
    address, long = reverse(route, args=[topic.pk]), random.Random(1).randbytes(100_000).hex()
    assert client.post(address, {"text": "Short"}).status_code == 302
    assert f"{long}</textarea>" in client.post(address, {"text": long}).text
    assert not Session.objects.exists()


def test_unsent_text_comes_back_once_and_only_in_its_own_thread(topic, den, anna, client):
    address = reverse("forum:reply", args=[den.pk])
    client.post(address, {"text": "We eat Cleo"})
    client.post(reverse("account_login"), {"login": "Anna", "password": PASSWORD})
    assert "We eat Cleo" not in client.get(reverse("forum:reply", args=[topic.pk])).text
    assert "We eat Cleo" in client.get(address).text
    client.post(address, {"text": "We eat Daan"})
    assert "We eat Cleo" not in client.get(address).text


@pytest.mark.parametrize(
    ("start", "piece"),
    [(EVERY_STYLE, "[*]"), (f"{EVERY_STYLE}[list]", "[*]@a"), ("", "@a "), (EVERY_STYLE, "www.a.b , "), ("", "[hr]a")],
)
def test_no_text_gives_more_html_than_the_limit(start, piece):
    def filled(length):
        return (start + piece * length)[:length]

    assert len(render(parse(filled(ALWAYS_FITS)), mark_vote=True)) < MAX_HTML
    try:
        html = render(parse(filled(MAX_LENGTH)), mark_vote=True)
    except MarkupError as error:
        html = str(error)
    assert len(html) <= MAX_HTML


def test_the_longest_text_without_tags_fits():
    assert render(parse("&" * MAX_LENGTH)) == "&amp;" * MAX_LENGTH


def test_previews_have_a_rate_of_their_own(topic, anna, client_of, settings):
    settings.FORUM_RATES = {"preview": (2, 600)}
    pages = [client_of(anna).post(reverse("forum:preview"), {"text": "Hello"}).text for _ in range(3)]
    assert ["a little fast" in page for page in pages] == [False, False, True]
    client_of(anna).post(reverse("forum:reply", args=[topic.pk]), {"text": "Hello"})
    assert topic.posts.count() == 1


def test_a_clock_set_back_does_not_use_up_an_allowance(anna, settings):
    settings.FORUM_RATES = {"preview": (1, 60)}
    rates.spend(anna, "preview")
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        rates.spend(anna, "preview")
        with pytest.raises(NotAllowed, match="a little fast"):
            rates.spend(anna, "preview")


def test_guests_have_a_rate_by_address(db, settings):
    settings.FORUM_RATES = {"export": (2, 600)}
    for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2"):
        rates.spend_as_guest(address, "export")
    with pytest.raises(NotAllowed, match="a little fast"):
        rates.spend_as_guest("192.0.2.1", "export")
