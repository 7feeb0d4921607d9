import re

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction

from forum.notifications import Kind, notify
from tests.factories import PASSWORD
from tests.play import member
from tests.site.push.service import APPLE, GOOGLE, Browser, PushService, raw
from tests.stand_ins import HANG
from werewolf.games.deadlines.reminders import send_reminders
from werewolf.operations import outbox_http
from werewolf.push import protocol
from werewolf.push.models import Device, Push
from werewolf.push.outbox import deliver


@pytest.fixture
def service(db, clock, monkeypatch, tmp_path, settings):
    settings.SITE_URL = "https://wolves.example.org"
    with PushService().running(monkeypatch, tmp_path) as running:
        yield running


@pytest.fixture
def phone_of(service, client_of):
    def switched_on(name, host=GOOGLE):
        client = client_of(member(name))
        page = client.get("/notifications/preferences/").text
        browser = service.subscribe(re.search(r'data-key="(.+?)"', page)[1], host)
        assert "Push is on" in client.post("/devices/", browser.subscription, follow=True).text
        browser.client, browser.id = client, client.cookies["push_device"].value
        return browser

    return switched_on


def tell(name, kind=Kind.MESSAGE):
    notify(member(name), kind, url="/inbox/", subject="You are the seer")
    deliver()


def test_the_stand_in_reads_the_example_of_rfc_8291():
    key = ec.derive_private_key(int.from_bytes(raw("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), ec.SECP256R1())
    body = raw(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3"
        "jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    browser = Browser(key=key, secret=raw("BTBZMqHH6r4Tts7J_aSIgg"))
    assert browser.decrypt(body) == b"When I grow up, I want to be a watermelon"


def test_a_game_pushes_a_wolf_and_a_villager_the_same(phone_of, service, mafia, clock):
    wolf, villager = phone_of("Anna"), phone_of("Cas", APPLE)
    play = mafia(["Cas", "Dina", "Eva", "Finn", "Gijs"], Anna="mafioso", options={"start": "day"})
    clock.move_to(play.game.remind_at)
    Push.objects.update(created_at=play.game.remind_at)
    send_reminders()
    assert not service.looked_up  # Nothing is sent while a game is locked.
    deliver()
    texts = [[(each["title"], each["body"]) for each in phone.shown] for phone in (wolf, villager)]
    assert texts[0] == texts[1]
    assert {"Full moon · Your role", "Full moon · Day 1 · A deadline is near"} <= {body for _title, body in texts[0]}
    assert len({len(request.body) for request in service.requests}) == 1
    assert wolf.client.get(wolf.shown[0]["url"]).url == member("Anna").notifications.get(kind="role").url
    assert not Push.objects.exists()


def test_each_device_has_its_own_choice_and_the_account_its_language(phone_of):
    phone, tablet = phone_of("Bo"), phone_of("Bo")
    phone.client.post("/accounts/language/", {"language": "de"})
    phone.client.post(f"/devices/{tablet.id}/", {"push": ["role"]})
    tell("Bo")
    tell("Bo", Kind.ROLE)
    assert (len(phone.shown), [each["body"] for each in tablet.shown]) == (2, ["Deine Rolle"])


def test_what_is_rolled_back_is_not_pushed(phone_of):
    phone = phone_of("Anna")
    with transaction.atomic():
        notify(member("Anna"), Kind.ROLE, url="/", subject="")
        transaction.set_rollback(True)
    deliver()
    assert not phone.shown


@pytest.mark.parametrize(
    "change",
    [
        {"endpoint": f"http://{GOOGLE}/a"},
        {"endpoint": f"https://{GOOGLE}.example.invalid/a"},
        {"endpoint": f"https://{GOOGLE}@example.invalid/a"},
        {"endpoint": f"https://example.invalid/.{APPLE}/a"},
        {"endpoint": f"https://{GOOGLE}:8443/a"},
        {"endpoint": f"https://{GOOGLE}/a\r\nHost: b"},
        {"endpoint": f"https://{GOOGLE}/" + "a" * 3000},
        {"public_key": "B" * 87},
        {"auth_secret": "é"},
    ],
)
def test_a_strange_subscription_is_refused_before_any_connection(service, client_of, change):
    page = client_of(member("Anna")).post("/devices/", Browser().subscription | change, follow=True)
    assert "This browser" in page.text
    assert not Device.objects.exists()
    assert not service.looked_up


@pytest.mark.parametrize(("status", "devices"), [(404, 0), (410, 0), (403, 1), (307, 1)])
def test_a_refusal_is_not_repeated_nor_a_redirect_followed(phone_of, service, status, devices):
    phone = phone_of("Anna")
    service.upcoming = [(status, {"Location": phone.endpoint}, b"")]
    tell("Anna")
    assert (len(service.requests), Device.objects.count(), Push.objects.count()) == (1, devices, 0)


@pytest.mark.parametrize(("answer", "seconds"), [((429, {"Retry-After": 600}, b""), 600), ((503, {}, b""), 30)])
def test_a_limit_or_a_failure_waits(phone_of, service, clock, answer, seconds):
    phone = phone_of("Anna")
    service.upcoming = [answer]
    tell("Anna")
    clock.shift(seconds - 1)
    deliver()
    assert not phone.shown
    clock.shift(1)
    deliver()
    assert len(phone.shown) == 1


def test_a_service_that_hangs_is_tried_once_and_holds_up_no_other(phone_of, service, monkeypatch, clock):
    first, second, other = phone_of("Anna"), phone_of("Bo"), phone_of("Cas", APPLE)
    service.upcoming = [HANG]
    monkeypatch.setattr(outbox_http, "TIMEOUT_SECONDS", 1)
    for name in ("Anna", "Bo", "Cas"):
        notify(member(name), Kind.ROLE, url="/", subject="")
    deliver()
    assert (service.looked_up, len(other.shown)) == ([GOOGLE, APPLE], 1)
    clock.shift(30)
    deliver()
    assert len(first.shown) == len(second.shown) == 1


def test_a_day_old_message_is_dropped(phone_of, service, clock):
    phone_of("Anna")
    notify(member("Anna"), Kind.REMINDER, url="/", subject="")
    clock.shift(24 * 3600)
    deliver()
    assert (service.requests, Push.objects.count()) == ([], 0)


def test_logging_out_ends_it_for_that_device(phone_of):
    phone, tablet = phone_of("Anna"), phone_of("Anna")
    notify(member("Anna"), Kind.ROLE, url="/", subject="")
    phone.client.post("/accounts/logout/")
    deliver()
    assert (len(phone.shown), len(tablet.shown)) == (0, 1)


def test_so_does_the_next_person_who_logs_in_there(phone_of):
    phone = phone_of("Anna")
    del phone.client.cookies["sessionid"]
    phone.client.post("/accounts/login/", {"login": member("Bo").username, "password": PASSWORD})
    assert not Device.objects.exists()


def test_a_new_password_ends_it_on_the_other_devices(phone_of):
    phone, stolen = phone_of("Anna"), phone_of("Anna")
    new = dict.fromkeys(("password1", "password2"), "another-moon-entirely")
    phone.client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    tell("Anna")
    assert (len(phone.shown), len(stolen.shown)) == (1, 0)


def test_the_site_key_follows_the_secret_key_that_a_backup_holds(settings):
    before = protocol.site_public_key()
    assert protocol.site_public_key() == before
    settings.SECRET_KEY = "another" * 8
    assert protocol.site_public_key() != before
