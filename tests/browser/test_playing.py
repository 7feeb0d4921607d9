from playwright.sync_api import expect

from game_core import RULESETS
from tests.play import Play, announce, member
from werewolf.games.dealing import seating, starting
from werewolf.games.signup import signups

OTHERS = ["Bert", "Cas", "Dina", "Marten_B", "Marlen_B"]


def test_sign_up_vote_and_receipt_on_a_phone(phone, live_site, log_in, check_page, monkeypatch):
    game = announce("weerwolven", RULESETS["weerwolven"].suggest(6), language="nl")
    monkeypatch.setattr("game_core.dealing.shuffle", lambda *lots: ["seer", "wolf", *["villager"] * 4])
    log_in(phone, member("Anna")).goto(live_site)
    check_page(phone)
    phone.get_by_role("link", name="Full moon").click()
    phone.get_by_label("Your reply").fill("Ik doe mee!")
    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_text("Read as: signs up")).to_be_visible()
    check_page(phone)

    for name in OTHERS:
        signups.sign_up(game.pk, member(name), "join")
    seating.deal(game.pk)
    starting.start(game.pk)
    phone.goto(live_site + game.get_absolute_url())
    phone.locator(".status-summary").click()
    expect(phone.locator(".role-name")).to_be_hidden()
    phone.get_by_text("Your role: tap to see it").click()
    expect(phone.locator(".role-name")).to_contain_text("Seer")
    check_page(phone)

    phone.get_by_role("link", name="Cast or change your secret vote").click()
    phone.get_by_label("Bert", exact=True).check()
    phone.locator(".picker button").click()
    expect(phone.locator(".post").last).to_contain_text("Your vote: Bert")
    expect(phone.locator(".post").last).to_be_in_viewport()

    phone.get_by_label("Your reply").fill("Doe toch maar Marken_B")
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator(".post").last).to_contain_text("Did you mean Marten_B or Marlen_B?")
    check_page(phone)
    phone.get_by_role("button", name="Marlen_B").click()
    expect(phone.locator(".post").last).to_contain_text("Your vote: Marlen_B")


def test_the_vote_control_keeps_its_name_through_a_refresh_and_sends(
    phone, desktop, live_site, log_in, check_page, time_machine
):
    roles = {"Anna": "mafioso", **dict.fromkeys(OTHERS, "citizen")}
    time_machine.move_to("2027-03-01T09:00Z")
    play = Play(time_machine, "mafia", roles, options={"start": "day"})
    log_in(phone, member("Bert")).goto(live_site + play.game.get_absolute_url())
    phone.get_by_label("Who to vote for").select_option("Anna")
    play.say("Cas", "Good morning")
    phone.evaluate("htmx.trigger('#poll', 'poll')")
    expect(phone.locator(".post").last).to_contain_text("Good morning")
    expect(phone.get_by_label("Who to vote for")).to_have_value("0")
    check_page(phone)
    phone.get_by_role("button", name="Send red, final vote").click()
    expect(phone.locator(".post").last).to_contain_text("Final vote: Anna")
    expect(phone.locator(".tally")).to_contain_text("Bert")

    for page in (phone, log_in(desktop, member("Bert"))):
        for route in ("games:home", "games:game", "games:votes", "games:seat", "games:notebook"):
            page.goto(live_site + ("/" if route == "games:home" else play.url(route)))
            check_page(page)


def test_an_open_private_thread_gets_the_next_phases_picker(phone, live_site, log_in, time_machine):
    time_machine.move_to("2027-03-01T09:00Z")
    play = Play(time_machine, "weerwolven", {"Anna": "wolf", "Sara": "seer", **dict.fromkeys(OTHERS, "villager")})
    log_in(phone, member("Sara")).goto(live_site + play.player("Sara").thread.get_absolute_url())
    phone.get_by_label("Bert", exact=True).check()
    play.finish_phase()
    phone.evaluate(
        "htmx.ajax('GET', document.getElementById('poll').getAttribute('hx-get') + '&anyway=1', {source: '#poll'})"
    )
    expect(phone.locator(".picker summary")).to_have_text("Whose role do you want to see?")
    expect(phone.get_by_label("Bert", exact=True)).not_to_be_checked()
