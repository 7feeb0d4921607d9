import re

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from game_core import LEADER
from game_core.rulesets.composed import PRESETS, ROLES
from tests.play import announce, member
from werewolf.games.context import GameContext
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Game
from werewolf.games.signup import signups

pytestmark = pytest.mark.django_db
DECK = ["mafia roleblocker", "town cop", "town", "town", "town"]
NAMES = ["Anna", "Bert", "Cleo", "Dirk", "Eva"]


def text_of(response, part="main"):
    assert response.status_code == 200
    return " ".join(BeautifulSoup(response.text, "html.parser").select_one(part).get_text(" ").split())


def full_game(deck=DECK, **fields):
    game = announce("composed", deck, **fields)
    for name in NAMES:
        signups.sign_up(game.pk, member(name), "join")
    return game


def test_a_closed_deck_is_on_no_public_page_until_the_game_has_been_played(client):
    fields = {"role_names": {"town gunsmith": "Blacksmith"}, "flavour": {"town": "Haystack"}, "seat_count": 5}
    slots = [[{"cards": ["town witch"]}, {"cards": ["town tracker"]}]]
    game = full_game(["mafia ninja", "town gunsmith", "town", "town"], options={"closed": True}, slots=slots, **fields)
    rules = reverse("planning:rules", args=[game.pk])
    for move_on in (seating.deal, starting.start, str):
        game.refresh_from_db()
        for url in (rules, game.get_absolute_url(), game.signup_thread.get_absolute_url(), "/"):
            page = client.get(url, follow=True).text
            assert not re.findall("(?i)ninja|gunsmith|blacksmith|haystack|tracker|town witch", page), url
        assert "This setup is closed" in text_of(client.get(rules))
        move_on(game.pk)
    Game.objects.update(status=Game.Status.FINISHED)
    assert "Blacksmith" in text_of(client.get(rules))


def test_the_rules_list_a_closed_setups_possible_roles(client):
    game = announce("composed", DECK, options={"closed": True}, possible_roles=["alien", "cop", "roleblocker"])
    page = BeautifulSoup(client.get(reverse("planning:rules", args=[game.pk])).text, "html.parser")
    assert [name.text for name in page.select(".roles h3")] == ["Alien", "Cop", "Roleblocker"]


def test_the_rules_list_a_semi_open_setups_alternatives(client):
    stored = PRESETS["matrix6"].to_json()
    game = announce("composed", stored["deck"], seat_count=9, slots=stored["slots"])
    rules = text_of(client.get(reverse("planning:rules", args=[game.pk])))
    assert "Mafia roleblocker, town cop, town doctor (17%)" in rules


def test_every_role_has_a_page_that_the_catalogue_links_to(client):
    links = BeautifulSoup(client.get(reverse("planning:roles")).text, "html.parser").select(".roles a")
    assert len(links) == len(ROLES)
    for link in links:
        assert link.text in text_of(client.get(link["href"]), "h1")
    assert client.get(reverse("planning:role", args=["dragon"])).status_code == 404


def night(client, roles, **answers):
    """Each answer lists its targets by a part of their names."""
    url = reverse("planning:sandbox")
    data = {"role_list": roles}
    for ask, targets in answers.items():
        page = BeautifulSoup(client.post(url, data).text, "html.parser")
        for field, target in zip(page.select(f"[name*='.{ask}.0'], [name*='.{ask}.1']"), targets, strict=False):
            option = target and field.find("option", string=re.compile(target))
            data[field["name"]] = option["value"] if option else "on"
    return text_of(client.post(url, data), "#outcome")


def test_the_sandbox_says_what_happens_and_why(client):
    roles = "Mafia Roleblocker\nTown Bus Driver\nTown Cop\nTown Doctor\nTownie"
    outcome = night(client, roles, kill=["Townie"], bus_driver=["Townie", "doctor"], roleblocker=["cop"], cop=["Mafia"])
    assert "At dawn Town doctor #5 was killed." in outcome
    assert "It is moved to: Town doctor #5." in outcome
    assert "Mafia roleblocker #1 blocks Town cop #4." in outcome
    assert "You get no result on Mafia roleblocker #1." in outcome


def test_the_sandbox_asks_the_witch_and_words_a_refusal(client):
    roles = "Werewolf\nTown Witch\nTown Bus Driver\n2x Townie"
    outcome = night(client, roles, kill=["Townie"], heal=[""], bus_driver=["Townie"])
    assert "Nobody dies." in outcome
    assert "Town witch #4 saves Townie #1" in outcome
    assert "not the right number of choices" in outcome


@pytest.mark.parametrize("roles", ["", "Dragon", "Townie\n" * 2000, "3x Townie"])
def test_the_sandbox_refuses_a_list_that_cannot_be_played(client, roles):
    assert text_of(client.post(reverse("planning:sandbox"), {"role_list": roles}), ".callout-error")


@pytest.mark.parametrize("fields", [{}, {"is_anonymous": True, "aliases": list("VWXYZ")}])
def test_cards_seated_by_hand_reach_their_people_also_after_a_second_deal(client_of, fields):
    game = full_game(**fields)
    url = reverse("planning:deal_by_hand", args=[game.pk])
    client_of(member("Leader")).post(url, {"card_Bert": "town cop", "card_Eva": "mafia roleblocker"})
    seating.deal_again(game.pk)
    context = GameContext(Game.objects.get())
    roles = {user.username: context.view(LEADER).roles[seat] for seat, user in context.accounts.items()}
    assert (roles["Bert"], roles["Eva"]) == ("town cop", "mafia roleblocker")
    assert "assigned some roles by hand" in text_of(
        client_of(member("Anna")).get(reverse("planning:rules", args=[game.pk]))
    )


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ({"card_Bert": "town cop", "card_Eva": "town cop"}, "more often than the game has it: town cop."),
        ({"card_Gone": "town cop"}, "no longer has a seat"),
    ],
)
def test_a_seating_that_cannot_be_made_deals_nothing(client_of, cards, message):
    game = full_game()
    assert message in text_of(client_of(member("Leader")).post(reverse("planning:deal_by_hand", args=[game.pk]), cards))
    assert Game.objects.get().status == Game.Status.SIGNUP


@pytest.mark.parametrize("route", ["planning:announce", "practice:start"])
def test_the_pages_that_list_the_rulesets_offer_it(leader, route):
    assert "Custom setup" in text_of(leader.client.get(reverse(route)))
