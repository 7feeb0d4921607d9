"""A player's day on a phone: catching up, the bar, the sheet, and a vote in three taps."""

import pytest
from playwright.sync_api import expect

from benchmarks.sample_posts import NAMES
from forum import actions as forum
from forum.actions.reading import mark_read
from tests.play import Play, member

ME, OTHERS = NAMES[1], NAMES[2:16]


@pytest.fixture
def town(live_site, time_machine):
    """A day of Mafia, on which I have read ten posts and eighty more have come."""
    time_machine.move_to("2027-03-01T09:00Z")
    roles = {"Anke": "mafioso", **dict.fromkeys([ME, *OTHERS], "citizen")}
    play = Play(time_machine, "mafia", roles, options={"start": "day"})
    for name in OTHERS[:2]:
        play.say(name, "[color=blue]Anke[/color]")
    thread, author = play.game.thread, play.player("Anke").persona
    while thread.post_count < 90:
        forum.publish(thread, author, f"Thought {thread.post_count + 1}", quiet=True)
    mark_read(member(ME), thread, 10)
    return play


def tap(*targets):
    """Taps each, which must be wholly on screen without scrolling."""
    for target in targets:
        expect(target).to_be_in_viewport(ratio=0.99)
        target.tap()


def test_catching_up_with_the_bar_the_sheet_and_a_reply(town, phone, log_in, check_page):
    log_in(phone, member(ME)).goto(town.game.thread.get_absolute_url() + "?skip=1")
    expect(phone.locator(".post header").first).to_be_in_viewport()
    phone.goto("/")
    tap(phone.get_by_role("link", name="80 unread posts"))
    expect(phone.get_by_text("New since your last visit")).to_be_in_viewport(ratio=1)
    bar, reading = phone.locator(".status-bar"), phone.get_by_text("Thought 11")
    expect(bar).to_be_in_viewport(ratio=1)
    expect(bar).to_contain_text("Day 1")
    expect(bar).to_contain_text("Anke 2")
    expect(bar.locator(".countdown")).to_contain_text("hr")
    place = reading.bounding_box()["y"]
    check_page(phone)

    tap(phone.locator(".status-summary"))
    phone.get_by_label("Anke", exact=True).check()
    town.say(OTHERS[2], "[color=blue]Anke[/color]")
    phone.evaluate("htmx.trigger('#poll', 'poll')")
    expect(phone.locator(".tally")).to_contain_text(OTHERS[2])
    expect(bar).to_contain_text("Anke 3")
    expect(phone.get_by_label("Anke", exact=True)).to_be_checked()
    check_page(phone)
    tap(phone.get_by_role("link", name="Close"))
    expect(phone.locator(".tally")).to_be_hidden()
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=1)

    tap(phone.get_by_role("link", name="Write a reply"))
    phone.keyboard.type("I am behind")
    check_page(phone)
    phone.keyboard.press("Escape")
    expect(phone.get_by_label("Your reply")).not_to_be_in_viewport()
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=1)
    phone.evaluate("scrollBy({top: 333, behavior: 'instant'})")
    reading = phone.get_by_text("Thought 15")
    place = reading.bounding_box()["y"]
    tap(phone.get_by_role("link", name="Write a reply"), phone.get_by_role("button", name="Send", exact=True))
    expect(phone.get_by_text("Sent, as post #92.")).to_be_in_viewport()
    phone.wait_for_load_state()
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=2)
    tap(phone.locator(".status-summary"), phone.locator(".ballot label", has_text="Anke"))
    tap(phone.get_by_role("button", name="Vote in blue"))
    expect(phone.get_by_text("Sent, as post #93. Vote: Anke")).to_be_in_viewport()
    phone.wait_for_load_state()
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=2)
    phone.get_by_role("link", name="66 unread posts").last.tap()
    expect(phone.get_by_text("Thought 26")).to_be_in_viewport()
    phone.set_viewport_size({"width": 1280, "height": 900})
    expect(bar).to_be_hidden()
    expect(phone.locator(".tally")).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_public_vote_takes_three_taps_and_leaves_the_rest_unread(town, new_page, log_in, javascript):
    phone = log_in(new_page(java_script_enabled=javascript), member(ME))
    phone.goto("/")
    name, send = phone.locator(".ballot label", has_text="Anke"), phone.get_by_role("button", name="Vote in blue")
    tap(phone.locator(".owed"), name, send)
    expect(phone.locator(".post.own .bb-vote")).to_have_text("Anke")
    expect(phone.locator(".status-bar")).to_contain_text("Anke 3")
    expect(phone.get_by_role("link", name="80 unread posts").last).to_be_in_viewport()
    tap(phone.locator(".status-summary"))
    expect(phone.locator(".tally")).to_be_in_viewport()
    tap(phone.get_by_role("link", name="Close"), phone.get_by_role("link", name="Write a reply"))
    expect(phone.get_by_label("Your reply")).to_be_in_viewport()


def test_a_private_vote_takes_three_taps_from_home_or_from_the_bar(live_site, new_page, log_in, time_machine):
    time_machine.move_to("2027-03-01T09:00Z")
    play = Play(time_machine, "weerwolven", {"Anke": "wolf", **dict.fromkeys([ME, *OTHERS], "villager")})
    for name, start, prompt in ((ME, "/", ".owed"), (OTHERS[0], play.game.get_absolute_url(), ".status-bar .button")):
        phone = log_in(new_page(java_script_enabled=False), member(name))
        phone.goto(start)
        tap(phone.locator(prompt), phone.locator(".picker label", has_text="Anke"))
        tap(phone.locator(".picker button"))
        expect(phone.locator(".post").last).to_contain_text("Your vote: Anke")


@pytest.mark.parametrize("language", ["en", "nl", "de", "pl"])
def test_the_bar_shows_the_whole_phase_beside_its_button(live_site, phone, log_in, time_machine, language):
    time_machine.move_to("2027-03-01T09:00Z")
    member(ME, language=language)
    play = Play(time_machine, "weerwolven", {"Anke": "wolf", **dict.fromkeys([ME, *OTHERS], "villager")})
    log_in(phone, member(ME)).goto(play.game.get_absolute_url())
    expect(phone.locator(".status-bar .button")).to_be_in_viewport(ratio=0.99)
    assert phone.locator(".status-summary strong").evaluate("phase => phase.scrollWidth <= phase.clientWidth")


def test_a_post_that_comes_back_shows_its_reason_and_its_buttons(town, phone, log_in, check_page):
    log_in(phone, member(ME)).goto(town.game.thread.get_absolute_url() + "?page=last")
    phone.locator("#reply textarea").fill("I vote Anke")
    phone.locator("#reply button.primary").tap()
    expect(phone.locator("#reply [role=alert]")).to_be_in_viewport(ratio=0.99)
    expect(phone.locator(".vote-offers")).to_be_in_viewport(ratio=0.99)
    check_page(phone)


def test_a_menu_just_above_the_bar_opens_in_view(town, phone, log_in):
    log_in(phone, member(ME)).goto(town.game.thread.get_absolute_url() + "?page=2")
    menu = phone.locator(".post .menu").nth(10)
    menu.evaluate("menu => menu.scrollIntoView({block: 'end'})")
    tap(menu.locator("summary"))
    expect(menu.locator("> div")).to_be_in_viewport(ratio=0.99)
    assert menu.locator("> div").evaluate("panel => panel.getBoundingClientRect().bottom") <= bar_top(phone)


def bar_top(page):
    return page.locator(".status-bar").bounding_box()["y"]


def test_a_text_left_open_over_the_dawn_gets_the_vote_buttons_but_keeps_its_phase(phone, log_in, time_machine):
    time_machine.move_to("2027-03-01T09:00Z")
    town = Play(
        time_machine,
        "mafia",
        {"Anke": "mafioso", **dict.fromkeys([ME, *OTHERS], "citizen")},
        options={"start": "night"},
    )
    log_in(phone, member(ME)).goto(town.game.thread.get_absolute_url() + "?page=last")
    phone.locator("#reply textarea").fill("Good morning")
    night = phone.locator("#reply [name=step]").input_value()
    town.finish_phase()
    phone.evaluate("htmx.trigger('#poll', 'poll')")
    expect(phone.locator("#reply .colour-vote")).to_be_visible()
    expect(phone.locator("#reply [name=step]")).to_have_value(night)
    expect(phone.get_by_text("A new phase has begun")).to_be_visible()
