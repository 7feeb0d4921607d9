from playwright.sync_api import expect

from tests.factories import BoardFactory, UserFactory
from werewolf.games.models import Game

LIST = "Harbour town\n\n- 2x Mafia Goon\n- Town One-Shot Cop\n- Time Traveller\n- 4x Vanilla Townie"


def test_a_host_pastes_a_list_on_a_phone_and_tries_a_night(phone, log_in, check_page):
    BoardFactory()
    log_in(phone, UserFactory()).goto("/announce/?ruleset=composed")
    phone.get_by_label("Title").fill("Fog")
    phone.get_by_label("Your role list").fill(LIST)
    phone.get_by_role("button", name="Read the list").click()
    expect(phone.locator("mark")).to_have_text("Time Traveller")
    check_page(phone)
    phone.locator("#own_side_0").select_option("town")
    phone.get_by_role("button", name="Make it a role of my own").click()
    expect(phone.locator("#deck-preview")).to_contain_text("Players: 8")

    phone.get_by_text("Pick from the catalogue", exact=True).click()
    phone.get_by_label("Search the roles").fill("bus")
    expect(phone.get_by_role("button", name="Add Doctor")).to_be_hidden()
    phone.get_by_role("button", name="Add Bus driver").click()
    expect(phone.locator("#deck-preview")).to_contain_text("Players: 9")
    check_page(phone)

    phone.get_by_role("button", name="Open the sign-up").click()
    phone.wait_for_url("**/t/**")
    phone.goto(f"/game/{Game.objects.get().pk}/sandbox/")
    phone.get_by_label("Kill").first.select_option(label="Townie #3")
    phone.get_by_role("button", name="Resolve the night").click()
    expect(phone.locator("#outcome")).to_contain_text("Townie #3 was killed.")
    check_page(phone)
