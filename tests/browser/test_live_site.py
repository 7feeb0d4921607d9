from tests.factories import UserFactory


def test_a_member_sees_a_styled_page(phone, log_in):
    log_in(phone, UserFactory())
    assert phone.goto("/accounts/email/").url.endswith("/accounts/email/")
    assert phone.evaluate("[...document.styleSheets].some(sheet => sheet.cssRules.length > 10)")


def test_a_script_in_the_page_is_blocked_and_noticed(phone, console_errors):
    phone.goto("/accounts/login/")
    with phone.expect_console_message():
        phone.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = true'}))")
    assert phone.evaluate("window.ran") is None
    assert "Content Security Policy" in console_errors.pop()
