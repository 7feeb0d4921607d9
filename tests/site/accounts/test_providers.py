import subprocess
import sys

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from tests.factories import PASSWORD
from tests.play import member
from tests.site.accounts.provider import JSON, Providers
from tests.stand_ins import HANG
from werewolf.accounts.joining.models import Admission
from werewolf.accounts.models import User

SIGNUP, LINKS = "/accounts/linked/signup/", "/accounts/linked/"
ZOE = {"username": "Zoë", "email": "zoe@example.org"}
both = pytest.mark.parametrize("provider", ["discord", "google"])


@pytest.fixture
def providers(db, monkeypatch, tmp_path, settings):
    with Providers().switched_on(monkeypatch, tmp_path, settings) as running:
        yield running


@pytest.fixture
def through(providers):
    def gone(client, provider="discord", *, uid="42", email=ZOE["email"], verified=True, **form):
        address = client.post(f"/accounts/{provider}/login/", form).context["address"]
        return client.get(providers.consent(address, uid, email, verified), follow=True)

    return gone


def who(client):
    user = User.objects.filter(pk=client.session.get("_auth_user_id")).first()
    return user and user.username


def with_password(name):
    client = Client()
    client.post("/accounts/login/", {"login": member(name).username, "password": PASSWORD})
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def test_switched_off_there_is_no_way_in_and_no_library_is_loaded(db, client):
    assert "Discord" not in client.get("/accounts/login/").text
    assert client.post("/accounts/discord/login/").status_code == 404
    program = (
        "import sys, django; django.setup(); import werewolf.urls;"
        "print(*{'requests', 'jwt', 'oauthlib', 'werewolf.push.protocol'} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "\n"


@both
def test_registering_under_the_rules_for_names_and_logging_in_again(through, client, provider):
    member("Alice")
    assert through(client, provider).request["PATH_INFO"] == SIGNUP
    assert "looks just like it" in client.post(SIGNUP, ZOE | {"username": "AIice"}).text
    client.post(SIGNUP, ZOE)
    assert who(client) == User.objects.get(username="Zoë").personas.get().name
    assert EmailAddress.objects.get(email=ZOE["email"]).verified
    assert list(SocialAccount.objects.get().extra_data) == ["shown_as"]
    later = Client()
    assert through(later, provider, next="/inbox/").request["PATH_INFO"] == "/inbox/"
    assert who(later) == "Zoë"


@both
@pytest.mark.parametrize("verified", [False, True])
def test_an_address_takes_over_no_account(through, register, client, provider, verified):
    register("Owner", ZOE["email"])
    through(client, provider, verified=verified)
    assert "Log in to it, and link" in client.post(SIGNUP, ZOE).text
    assert (who(client), SocialAccount.objects.count()) == (None, 0)


@pytest.mark.parametrize(("verified", "typed"), [(False, ZOE["email"]), (True, "other@example.org")])
def test_an_address_that_the_provider_does_not_vouch_for_must_be_confirmed(through, client, settings, verified, typed):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    through(client, "google", verified=verified)
    assert client.post(SIGNUP, ZOE | {"email": typed}).url == "/accounts/confirm-email/"
    assert (who(client), EmailAddress.objects.get().verified) == (None, False)


def test_the_rules_for_joining_hold(through, client):
    Admission.objects.create(way="invitation")
    assert "need an invitation link" in through(client).text
    Admission.objects.update(way="approval")
    through(client)
    assert client.post(SIGNUP, ZOE).url == "/accounts/waiting/"
    assert "has to approve" in through(client).text
    assert who(client) is None


def test_linking_and_unlinking(through, client, client_of):
    borrowed = client_of(member("Anna")).post("/accounts/discord/login/", {"process": "connect"})
    assert borrowed.url.startswith("/accounts/reauthenticate/")
    anna, bo = with_password("Anna"), with_password("Bo")
    assert "It is linked" in through(anna, process="connect").text
    assert "another account" in through(bo, process="connect").text
    bo.post(LINKS, unlink := {"unlink": SocialAccount.objects.get().pk})
    through(client)
    assert who(client) == "Anna"
    anna.post(LINKS, unlink)
    assert through(Client()).request["PATH_INFO"] == SIGNUP


def test_a_second_factor_is_still_asked(through, client):
    through(with_password("Anna"), process="connect")
    TOTP.activate(member("Anna"), generate_totp_secret())
    assert through(client).request["PATH_INFO"] == "/accounts/2fa/authenticate/"
    assert who(client) is None


def test_without_a_password_the_last_link_stays_and_one_is_asked_for_where_needed(through, client):
    through(client)
    client.post(SIGNUP, ZOE)
    client.post(LINKS, {"unlink": SocialAccount.objects.get().pk})
    assert SocialAccount.objects.exists()
    for path in (LINKS, "/accounts/email/", "/accounts/data/delete/", "/accounts/2fa/totp/activate/"):
        assert client.get(path).url == f"/accounts/password/set/?next={path}"
    chosen = client.post(f"/accounts/password/set/?next={LINKS}", {"password1": PASSWORD, "password2": PASSWORD})
    assert client.get(chosen.url, follow=True).request["PATH_INFO"] == "/accounts/reauthenticate/"
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "Unlink" in client.get(LINKS).text


@pytest.mark.parametrize(
    "answers",
    [
        [(400, JSON, b'{"error": "invalid_grant"}')],
        [(200, JSON, b'{"access_token": "a"}'), (429, JSON, b'{"retry_after": 3}')],
        [(200, JSON, b'{"access_token": "a"}'), (502, {}, b"<html>")],
        [HANG],
    ],
)
def test_a_provider_that_refuses_limits_or_hangs(through, providers, client, settings, answers):
    providers.upcoming, settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = list(answers), 1
    assert "did not work" in through(client).text
    assert who(client) is None


def test_a_way_back_that_this_browser_did_not_ask_for_is_refused(providers, client):
    address = Client().post("/accounts/discord/login/").context["address"]
    assert "did not work" in client.get(providers.consent(address, "42", ZOE["email"]), follow=True).text
    assert not providers.looked_up
