"""A reply that is sent without a connection."""

from playwright.sync_api import expect

from tests.play import Play, member


def test_it_says_so_stores_nothing_and_keeps_the_text(phone, log_in, time_machine, console_errors):
    time_machine.move_to("2027-03-01T09:00Z")
    play = Play(
        time_machine, "weerwolven", {"Anke": "wolf", **dict.fromkeys(["Bo", "Cor", "Do", "Eva", "Fien"], "villager")}
    )
    log_in(phone, member("Bo")).goto("/")
    phone.evaluate("navigator.serviceWorker.ready.then(() => true)")
    phone.goto(play.player("Bo").thread.get_absolute_url())
    phone.get_by_label("Your reply").fill("Anke")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Send", exact=True).click()
    expect(phone.get_by_role("heading")).to_have_text("Not sent")
    phone.context.set_offline(False)
    phone.get_by_role("link", name="Try again").click()
    expect(phone.get_by_label("Your reply")).to_have_value("Anke")
    phone.get_by_role("button", name="Send", exact=True).click()
    expect(phone.locator(".post").last).to_contain_text("Your vote: Anke")
    assert phone.evaluate("caches.keys()") == []
    console_errors[:] = [each for each in console_errors if "Failed to load resource" not in each]
