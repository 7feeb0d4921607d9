from playwright.sync_api import expect

from tests.factories import PASSWORD
from tests.site.accounts.provider import Providers


def test_logging_in_with_discord_stays_within_the_policy(phone, check_page, monkeypatch, tmp_path, settings):
    """The browser's request for Discord's page is answered here, and never leaves."""
    with Providers().switched_on(monkeypatch, tmp_path, settings) as providers:

        def consent(route):
            back = providers.consent(route.request.url, "42", "zoe@example.org")
            route.fulfill(content_type="text/html", body=f'<link rel="icon" href="data:,"><a href="{back}">Allow</a>')

        phone.context.route(lambda url: url.startswith("https:"), consent)
        phone.goto("/accounts/login/")
        check_page(phone)
        phone.get_by_role("button", name="Continue with Discord").click()
        phone.get_by_role("link", name="Allow").click()
        expect(phone.get_by_label("Name", exact=True)).to_have_value("zoe")
        check_page(phone)
        phone.get_by_role("button", name="Create my account").click()
        expect(phone.get_by_role("heading", level=1)).to_contain_text("zoe")
        phone.goto("/accounts/linked/")
        for field in phone.locator("input[type=password]").all():
            field.fill(PASSWORD)
        field.press("Enter")
        phone.get_by_label("Your password").fill(PASSWORD)
        phone.keyboard.press("Enter")
        expect(phone.get_by_role("button", name="Unlink")).to_be_visible()
        check_page(phone)
