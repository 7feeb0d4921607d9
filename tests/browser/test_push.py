"""The browser's own subscribing is replaced, since it would ask Google. All else is real."""

import json

import pytest
from playwright.sync_api import expect

from forum.notifications import Kind, notify
from tests.factories import UserFactory
from tests.site.push.service import Browser
from werewolf.push.models import Push

SUBSCRIBE = """
const { endpoint, public_key, auth_secret } = %s;
PushManager.prototype.getSubscription = async () => (localStorage.on ? { endpoint, unsubscribe() {} } : null);
PushManager.prototype.subscribe = async () => {
  localStorage.on = 1;
  return { toJSON: () => ({ endpoint, keys: { p256dh: public_key, auth: auth_secret } }) };
};
"""
SHOWN = """async () => {
  const worker = await navigator.serviceWorker.ready;
  for (let tries = 0; tries < 200; tries++) {
    const shown = await worker.getNotifications();
    if (shown.length) return shown.map((each) => [each.title, each.body, each.data]);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""


@pytest.fixture
def app(phone):
    phone.context.grant_permissions(["notifications"])
    phone.add_init_script(SUBSCRIBE % json.dumps(Browser().subscription))
    return phone


def test_the_app_is_installable_and_has_a_page_for_when_it_is_offline(app, console_errors):
    app.goto("/")
    app.evaluate("navigator.serviceWorker.ready.then(() => true)")
    errors = app.context.new_cdp_session(app).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # As every test's window is.
    app.goto("/boards/")
    assert app.evaluate("caches.keys()") == []
    app.context.set_offline(True)
    app.goto("/boards/")
    expect(app.get_by_role("heading")).to_have_text("No connection")
    app.context.set_offline(False)
    app.get_by_role("link", name="Try again").click()
    expect(app.get_by_role("heading", level=1)).to_have_text("Forum")
    console_errors[:] = [each for each in console_errors if "Failed to load resource" not in each]


def test_a_pushed_message_becomes_a_notification(app, log_in, live_site, check_page):
    log_in(app, user := UserFactory())
    tools, workers = app.context.new_cdp_session(app), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: workers.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    app.goto("/notifications/preferences/")
    app.get_by_role("button", name="Switch on for this device").click()
    expect(app.get_by_text("Push is on for this device.")).to_be_visible()
    check_page(app)
    notify(user, Kind.ROLE, url="/inbox/", subject="Full moon")
    message = Push.objects.get().message
    pushed = {"origin": live_site, "registrationId": workers[0]["registrationId"], "data": json.dumps(message)}
    tools.send("ServiceWorker.deliverPushMessage", pushed)
    assert app.evaluate(SHOWN) == [["Werewolf", "Your role", message["url"]]]
