from playwright.sync_api import expect

from tests.factories import PASSWORD


def test_a_visitor_registers_has_a_role_votes_and_reads_a_result(phone, check_page):
    phone.goto("/")
    phone.get_by_role("link", name="Practise against bots").first.tap()
    phone.get_by_label("Name").fill("Nova")
    phone.get_by_label("mail").fill("nova@example.org")
    for field in phone.locator("[type=password]").all():
        field.fill(PASSWORD)
    phone.locator("main form button.primary").tap()
    expect(phone.get_by_role("heading", name="Practise against bots")).to_be_visible()
    check_page(phone)

    phone.get_by_role("button", name="Seer").first.tap()
    expect(phone.locator(".post header").first).to_be_in_viewport()
    expect(phone.locator(".practice-first")).to_be_in_viewport(ratio=0.99)
    phone.get_by_role("link", name="Your role").tap()
    phone.get_by_text("Your role: tap to see it").tap()
    expect(phone.locator(".role-name")).to_contain_text("Seer")
    check_page(phone)
    phone.locator(".owed").tap()
    phone.locator("#picker .choices label").first.tap()
    phone.locator("#picker button.primary").tap()
    expect(phone.get_by_text("✅").first).to_be_visible()
    move_on = phone.locator(".status-bar").get_by_role("button", name="Move on")
    expect(move_on).to_be_in_viewport()
    check_page(phone)
    move_on.tap()
    expect(phone.locator(".post:target")).to_contain_text("hanged")
    expect(phone.locator(".post:target")).to_be_in_viewport()
