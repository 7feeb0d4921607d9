import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import PASSWORD, UserFactory
from werewolf.accounts.first_run import administrator_link
from werewolf.accounts.models import User


def test_registering_on_a_phone_takes_its_language_and_zone(new_page, check_page):
    phone = new_page(locale="nl-NL", timezone_id="America/Curacao")
    phone.goto(reverse("account_signup") + "?next=" + reverse("accounts:settings"))
    check_page(phone)
    phone.get_by_label("Naam").fill("’t Molentje")
    phone.get_by_label("E-mailadres").fill("molen@example.org")
    phone.get_by_label("Wachtwoord", exact=True).fill(PASSWORD)
    phone.get_by_label("Herhaal het wachtwoord").fill(PASSWORD)
    phone.get_by_role("button", name="Maak mijn account").click()
    expect(phone.get_by_text("Welkom, 't Molentje.")).to_be_visible()
    assert User.objects.values_list("language", "time_zone").get() == ("nl", "America/Curacao")


@pytest.mark.parametrize("language", ["de", "pl"])  # The two with the longest words.
def test_the_account_pages_fit_a_phone(new_page, log_in, check_page, language):
    phone = new_page(locale=language)
    for url in [administrator_link(), reverse("account_login"), reverse("privacy:policy")]:
        phone.goto(url)
        check_page(phone)
    log_in(phone, UserFactory(language=language, is_superuser=True))
    phone.goto(reverse("mfa_activate_totp"))
    phone.locator("[name=password]").fill(PASSWORD)
    phone.keyboard.press("Enter")
    expect(phone.locator(".qr-code svg")).to_be_visible()
    check_page(phone)
    for name in ["accounts:settings", "account_email", "privacy:site_settings", "privacy:data", "privacy:delete"]:
        phone.goto(reverse(name))
        check_page(phone)
