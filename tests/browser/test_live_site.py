from unittest import mock

from django.db import OperationalError

from forum import actions as forum
from forum.models import Thread
from tests.factories import BoardFactory, UserFactory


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


def test_a_reply_survives_a_failure_and_is_posted_once(phone, log_in, check_page, console_errors):
    user = UserFactory()
    thread = forum.create_thread(Thread.Kind.TOPIC, "The well", BoardFactory())
    forum.reply(user, thread, "Who is there?")
    log_in(phone, user).goto(thread.get_absolute_url())
    phone.locator("textarea[name=text]").fill("Only me")
    with mock.patch("forum.actions.reply", side_effect=OperationalError), phone.expect_navigation():
        phone.locator("textarea[name=text]").evaluate("text => text.form.submit()")
    assert "500" in console_errors.pop()
    check_page(phone)
    phone.get_by_role("button", name="Send it again").click()
    phone.wait_for_url("**#post-*")
    assert thread.posts.filter(source="Only me").count() == 1


def test_a_browser_that_sends_too_much_gets_to_read_why(phone, log_in, check_page):
    log_in(phone, UserFactory()).goto("/profile/")
    picture = phone.locator("input[type=file]")
    picture.set_input_files({"name": "wolf.png", "mimeType": "image/png", "buffer": bytes(20_000_000)})
    with phone.expect_navigation():
        picture.evaluate("input => input.form.submit()")
    assert "15 MB at most" in phone.inner_text("main")
    check_page(phone)
