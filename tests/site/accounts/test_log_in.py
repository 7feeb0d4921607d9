import base64
import hmac
import time
from datetime import timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from tests.factories import PASSWORD, UserFactory

NEW = {"password1": "silver-bullet-7", "password2": "silver-bullet-7"}


@pytest.fixture
def zoe(db):
    return UserFactory(username="Zoë d'Arcy", email="zoe@example.org", language="nl")


@pytest.mark.parametrize("login", ["Zoë d'Arcy", " ZOË  D’ARCY ", "zoedarcy", "Zoe@Example.org "])
def test_log_in_forgives_case_and_spacing(zoe, logs_in, login):
    assert logs_in(login)


@pytest.mark.parametrize("login", ["Zoë", "...", "\u200b", "a\0b", "x" * 100_000], ids=lambda login: ascii(login[:9]))
def test_another_name_does_not_get_in(zoe, logs_in, login):
    assert not logs_in(login)


def test_guessing_is_stopped_for_a_while_however_the_name_is_spelt(zoe, logs_in):
    neighbour = UserFactory()
    for n in range(10):
        assert not logs_in("zoe" + "." * n + "darcy", "guess", host=f"host{n}.test")
    assert not logs_in(zoe.username)
    assert logs_in(neighbour.username)
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert logs_in(zoe.username)


def test_a_forgotten_password_is_reset_by_a_link_that_works_once(zoe, client, logs_in, mailoutbox, mailed_link):
    client.post(reverse("account_reset_password"), {"email": "ZOE@example.org"})
    assert mailoutbox[0].subject == "[Werewolf] Kies een nieuw wachtwoord"
    assert mailoutbox[0].body.startswith("Hallo Zoë d'Arcy,")
    client.post(client.get(mailed_link()).url, NEW)
    assert "_auth_user_id" in client.session
    assert logs_in(zoe.username, NEW["password1"])
    assertContains(Client().get(mailed_link(), follow=True), "too old or has been used")


def test_a_mailed_link_ignores_the_host_that_the_request_names(zoe, client, mailed_link, settings):
    client.post(reverse("account_reset_password"), {"email": zoe.email}, headers={"host": "other.test"})
    assert mailed_link().startswith(settings.SITE_URL + "/accounts/")


def test_an_unknown_address_gets_the_same_page_and_no_mail(db, client, mailoutbox):
    page = client.post(reverse("account_reset_password"), {"email": "nobody@example.org"}, follow=True)
    assertContains(page, "If there is an account with that address")
    assert not mailoutbox


def test_a_password_is_changed_with_the_old_one(zoe, client_of, logs_in):
    client, url = client_of(zoe), reverse("account_change_password")
    assertContains(client.post(url, {"oldpassword": "wrong", **NEW}), "Dat is niet je wachtwoord.")
    client.post(url, {"oldpassword": PASSWORD, **NEW})
    assert logs_in(zoe.username, NEW["password1"])


def code_of(secret):
    """What an authenticator app shows, by RFC 6238."""
    digest = hmac.digest(base64.b32decode(secret), (int(time.time()) // 30).to_bytes(8), "sha1")
    code = f"{(int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF) % 10**6:06}"
    return f"{code[:3]} {code[3:]}"


def test_two_factor_log_in_takes_the_apps_code_or_a_recovery_code_once(zoe, client, logs_in):
    def gets_in_with(code):
        browser = Client()
        browser.post(reverse("account_login"), {"login": zoe.email, "password": PASSWORD})
        browser.post(reverse("mfa_authenticate"), {"code": code})
        return "_auth_user_id" in browser.session

    client.post(reverse("account_login"), {"login": zoe.email, "password": PASSWORD})
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    secret = BeautifulSoup(client.get(reverse("mfa_activate_totp")).content, "html.parser").find(id="secret").text
    page = client.post(reverse("mfa_activate_totp"), {"code": code_of(secret)}, follow=True)
    recovery_code = BeautifulSoup(page.content, "html.parser").select_one(".recovery-codes code").text

    assert not logs_in(zoe.username)
    assert not gets_in_with("wrong")
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        assert gets_in_with(code_of(secret))
    assert gets_in_with(recovery_code)
    assert not gets_in_with(recovery_code)
    client.post(reverse("mfa_deactivate_totp"))
    assert logs_in(zoe.username)
