import io
from datetime import timedelta

import pytest
import segno
from django.test import Client

from werewolf.table.joining import delete_abandoned
from werewolf.table.models import Attempt, Guest, Table


def test_a_code_is_found_however_it_is_typed(evening, client):
    evening.arrive("Anna")
    code = evening.table.code
    for typed in (code, code.lower(), f" {code[:3]} {code[3:]} ", f"{code[:3]}–{code[3:]}."):
        assert client.post("/table/", {"code": typed}).url == evening.url


def test_codes_cannot_be_guessed_at_speed(evening):
    evening.arrive("Anna")

    def attempt(code, address):
        return Client(REMOTE_ADDR=address).post("/table/", {"code": code})

    for number in range(20):
        assert b"No table has this code" in attempt("AAAAAA", f"2001:db8::{number}").content
    assert b"too many tries" in attempt(evening.table.code, "2001:db8::ffff").content
    assert attempt(evening.table.code, "192.0.2.1").status_code == 302
    assert Client(REMOTE_ADDR="2001:db8::1").post(evening.url, {"name": "By QR"}).status_code == 302
    evening.clock.shift(timedelta(minutes=5))
    assert attempt(evening.table.code, "2001:db8::1").status_code == 302


def test_a_whole_table_joins_from_one_address(evening, client):
    evening.arrive("Anna")
    for number in range(29):
        assert client.post("/table/", {"code": evening.table.code}).status_code == 302
        evening.arrive(f"Guest {number}")
    assert b"This table is full" in client.post(evening.url, {"name": "One more"}).content


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("ANNA ", "already has"), ("An\u200bna", "already has"), ("\u200b", "Type the name"), ("x" * 17, "at most 16")],
)
def test_a_name_that_will_not_do_comes_back_with_the_reason(evening, client, typed, complaint):
    evening.arrive("Anna")
    page = client.post(evening.url, {"name": typed}).text
    assert complaint in page
    assert f'value="{typed}"' in page


def test_a_name_stays_text(evening):
    evening.seat("<b>D'Arcy</b>", "Łucja 🐺")
    assert evening["Łucja 🐺"].circle() == ["Łucja 🐺", "<b>D'Arcy</b>"]


def test_the_qr_code_has_the_rooms_address_even_if_the_host_is_on_localhost(db, client, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "http://192.0.2.7:8000", ["*"]
    url = client.post("/table/new/", {"name": "Anna"}, HTTP_HOST="localhost:8000").url
    expected = io.BytesIO()
    segno.make_qr(f"http://192.0.2.7:8000{url}", error="m").save(expected, "svg", border=3, light="#fff", omitsize=True)
    assert client.get(f"{url}qr.svg").content == expected.getvalue()
    assert "192.0.2.7:8000/table" in client.get(url).text


def test_the_host_removes_a_stranger_and_locks_the_table(evening):
    stranger = evening.seat("Anna", "Stranger")["Stranger"]
    assert "Only the host" in stranger.do("send_away", evening["Anna"].guest.id)
    evening.host.do("send_away", stranger.guest.id)
    evening.host.do("lock on")
    assert stranger.circle() == []
    assert "locked this table" in stranger.client.post(evening.url, {"name": "Friend"}).text


def test_an_abandoned_table_is_cleared_away_and_a_used_one_is_not(evening):
    anna = evening.arrive("Anna")
    evening.clock.shift(timedelta(hours=5))
    anna.page()
    evening.clock.shift(timedelta(hours=5))
    delete_abandoned()
    assert Table.objects.exists()
    evening.clock.shift(timedelta(hours=2))
    delete_abandoned()
    assert [model.objects.count() for model in (Table, Guest, Attempt)] == [0, 0, 0]
    assert "has closed" in anna.reads()
