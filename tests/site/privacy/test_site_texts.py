import time

import pytest
from django.db import OperationalError, connection
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.factories import UserFactory
from werewolf.privacy import context
from werewolf.privacy.models import DEFAULT_NAME, Site

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def forget_the_name():
    yield
    context.remember_site_name(DEFAULT_NAME)


@pytest.fixture
def administrator(client_of):
    return client_of(UserFactory(is_superuser=True, language="nl"))


@pytest.fixture
def a_minute_later(monkeypatch):
    later = time.monotonic() + context.FRESH_SECONDS + 1
    return lambda: monkeypatch.setattr(time, "monotonic", lambda: later)


def save(client, name="Wakkerdam", **texts):
    return client.post(reverse("privacy:site_settings"), {"name": name, **texts})


def test_the_administrator_writes_the_name_and_the_pages(administrator, client):
    save(administrator, policy="We keep [b]little[/b].", imprint="<script>Maaike</script>")
    assertContains(client.get(reverse("privacy:policy")), "little</")
    page = client.get(reverse("privacy:imprint"))
    assertContains(page, "&lt;script&gt;Maaike")
    assertContains(page, "Wakkerdam</title>")


def test_nobody_else_does(client_of):
    assert save(client_of(UserFactory(is_moderator=True))).status_code == 404
    assert save(client_of(None)).status_code == 302
    assert not Site.objects.exists()


def test_the_default_sent_back_untouched_stays_in_each_readers_language(administrator, client):
    offered = administrator.get(reverse("privacy:site_settings")).context["form"].initial["policy"]
    assert "Wat we bewaren" in offered
    save(administrator, policy=offered.replace("\n", "\r\n"))
    assertContains(client.get(reverse("privacy:policy"), headers={"accept-language": "de"}), "Was wir speichern")


def test_a_text_past_the_limit_is_refused_and_kept(administrator):
    assertContains(save(administrator, imprint="Maaike " + "x" * 50_000), "Maaike xxx")
    assert not Site.objects.exists()


def test_mails_carry_the_name_as_it_was_typed(administrator, client, mailoutbox):
    save(administrator, "Wolf &\r\n 't Schaap")
    client.post(reverse("account_reset_password"), {"email": UserFactory().email})
    assert mailoutbox[0].subject.startswith("[Wolf & 't Schaap] ")
    assert mailoutbox[0].body.endswith("Wolf & 't Schaap")
    assertNotContains(client.get(reverse("privacy:imprint")), "Wolf & ")


def test_another_process_learns_the_name_within_a_minute(rf, a_minute_later, django_assert_num_queries):
    context.remember_site_name(DEFAULT_NAME)
    Site.objects.create(name="Wakkerdam")
    with django_assert_num_queries(0):
        assert context.site(rf.get("/"))["site_name"] == DEFAULT_NAME
    a_minute_later()
    with django_assert_num_queries(1):
        assert context.site(rf.get("/"))["site_name"] == context.site(rf.get("/"))["site_name"] == "Wakkerdam"


def test_the_name_outlasts_the_database(rf, a_minute_later):
    def fail(*query):
        raise OperationalError

    context.remember_site_name("Wakkerdam")
    a_minute_later()
    with connection.execute_wrapper(fail):
        assert context.site(rf.get("/"))["site_name"] == "Wakkerdam"
