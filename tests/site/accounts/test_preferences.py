import pytest
from allauth.account.views import AccountInactiveView
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone, translation
from pytest_django.asserts import assertContains

from forum.models import Persona
from forum.policy import NotAllowed, Policy
from tests.factories import PASSWORD, UserFactory
from werewolf.accounts.models import User

pytestmark = pytest.mark.django_db


def save(client, name, language="en", time_zone="UTC"):
    fields = {"username": name, "language": language, "time_zone": time_zone}
    return client.post(reverse("accounts:settings"), fields, follow=True)


@pytest.fixture
def shown_in(monkeypatch):
    """The language and the zone that are active while a view runs."""

    def show(self, request):
        return HttpResponse(f"{translation.get_language()} {timezone.get_current_timezone_name()}")

    monkeypatch.setattr(AccountInactiveView, "get", show)
    return lambda client, **headers: client.get(reverse("account_inactive"), headers=headers).text


@pytest.mark.parametrize(
    ("cookie", "expected"),
    [("Asia/Calcutta", "de Asia/Calcutta"), ("", "de Europe/Berlin"), ("Europe/Atlantis", "de Europe/Berlin")],
)
def test_a_visitor_gets_the_browsers_language_and_zone(client, shown_in, cookie, expected):
    client.cookies["time_zone"] = cookie
    assert shown_in(client, accept_language="fr, de-AT;q=0.8") == expected


def test_a_member_gets_his_own_and_leaves_nothing_behind(client_of, shown_in, django_assert_num_queries):
    client = client_of(UserFactory(language="pl", time_zone="Europe/Warsaw"))
    with django_assert_num_queries(2):  # The session and the user.
        assert shown_in(client, accept_language="de") == "pl Europe/Warsaw"
    assert (translation.get_language(), timezone.get_current_timezone_name()) == ("en", "UTC")


def test_a_visitor_switches_language_and_stays_on_his_page(client):
    page = client.post(reverse("accounts:language"), {"language": "pl", "next": "/accounts/signup/"}, follow=True)
    assertContains(page, "Załóż moje konto")
    assert page["Content-Language"] == "pl"


def test_a_members_switch_is_kept_on_his_account(client_of):
    client_of(UserFactory()).post(reverse("accounts:language"), {"language": "de"})
    assert User.objects.get().language == "de"


@pytest.mark.parametrize("back", ["https://other.test/", "//other.test/", "/\\other.test", "account_login", "/a\nb"])
def test_the_switch_ignores_what_it_does_not_know(client_of, back):
    assert client_of(UserFactory()).post(reverse("accounts:language"), {"language": "xx", "next": back}).url == "/"
    assert User.objects.get().language == "en"


def test_settings_are_saved_and_confirmed_in_the_new_language(client_of):
    assertContains(save(client_of(UserFactory()), "Anna", "nl", "Europe/Brussels"), "Je instellingen zijn opgeslagen.")
    assert User.objects.values_list("language", "time_zone").get() == ("nl", "Europe/Brussels")


def test_a_new_name_follows_through_to_the_own_persona_only(client_of, logs_in):
    anna = UserFactory(username="Anna")
    Persona.objects.create(account=anna, name="The Miller", kind=Persona.Kind.ALIAS)
    save(client_of(anna), "Annie")
    assert dict(anna.personas.values_list("kind", "name")) == {"own": "Annie", "alias": "The Miller"}
    assert logs_in("annie")
    assert not User.objects.looking_like("Anna").exists()


def test_one_may_respell_ones_own_name_but_not_take_anothers(client_of):
    UserFactory(username="Alice")
    zoe = UserFactory(username="zoe")
    save(client_of(zoe), "Zoë")
    assertContains(save(client_of(zoe), "AIice"), "looks just like it")
    assert zoe.personas.get().name == "Zoë"


def test_a_policy_can_refuse_a_new_name_but_not_a_new_zone(client_of, monkeypatch):
    class Playing(Policy):
        def check_profile_change(self, user):
            raise NotAllowed("Not during a game.")

    monkeypatch.setattr("werewolf.accounts.actions.policies", lambda: [Playing()])
    client = client_of(UserFactory(username="Anna"))
    assertContains(save(client, "Annie"), "Not during a game.")
    save(client, "Anna", time_zone="Asia/Tokyo")
    assert User.objects.values_list("username", "time_zone", "personas__name").get() == ("Anna", "Asia/Tokyo", "Anna")


def change_email(client, email, password=PASSWORD):
    return client.post(reverse("account_email"), {"email": email, "password": password}, follow=True)


def test_without_verification_a_new_address_counts_at_once(client, register, logs_in, mailoutbox):
    register("Zoë", client=client)
    UserFactory(email="taken@example.org")
    assertContains(change_email(client, "new@example.org", "wrong"), "not your password")
    assertContains(change_email(client, "taken@example.org"), "already is an account")
    change_email(client, "New@example.org")
    assert (logs_in("new@example.org"), logs_in("zoe@example.org"), mailoutbox) == (True, False, [])


def test_with_verification_a_new_address_waits_for_its_link(client, register, mailed_link, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    register("Zoë", client=client)
    client.post(mailed_link())
    assertContains(change_email(client, "new@example.org"), "It becomes new@example.org")
    assert User.objects.get().email == "zoe@example.org"
    client.post(mailed_link())
    assert list(User.objects.values_list("email", "emailaddress__email")) == [("new@example.org", "new@example.org")]
