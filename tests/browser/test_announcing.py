from playwright.sync_api import expect

from tests.factories import BoardFactory, UserFactory
from werewolf.games.models import Game
from werewolf.planning.models import Forecast


def test_a_leader_announces_a_game_on_a_phone_with_a_live_preview(phone, log_in, check_page):
    BoardFactory()
    log_in(phone, UserFactory(time_zone="Europe/Amsterdam")).goto("/announce/")
    check_page(phone)
    phone.get_by_role("link", name="Lead Weerwolven").click()
    phone.get_by_label("Title").fill("The long winter")
    phone.get_by_label("Players", exact=True).fill("6")
    phone.get_by_text("Choose the roles yourself").click()
    phone.locator("[name=count_cupid]").select_option("1")
    expect(phone.locator("#deck-preview")).to_contain_text("wins in the very first round")

    Forecast.objects.update(games=1000, wins={"village": 200, "wolves": 300, "lovers": 500})
    expect(phone.locator("#deck-preview")).to_contain_text("50% ± 4", timeout=15_000)

    phone.get_by_label("Day and night hours").check()
    expect(phone.get_by_role("textbox", name="The day ends at")).to_be_visible()
    expect(phone.get_by_label("Deadline", exact=True)).to_be_hidden()
    expect(phone.locator("#calendar-preview")).to_contain_text("21:00")
    check_page(phone)

    phone.get_by_role("button", name="Open the sign-up").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("The long winter")
    game = Game.objects.get()
    assert (game.seat_count, "cupid" in game.deck, game.calendar["kind"]) == (6, True, "hours")

    phone.goto(f"/game/{game.pk}/rules/")
    check_page(phone)
