import json
import re
from html import unescape

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils.html import strip_tags

import game_core
from game_core.__main__ import main
from tests.factories import BoardFactory
from tests.play import announce, member
from tests.site.archive.endings import VILLAGERS, correct, hand_over, hang_the_wolf
from werewolf.games.context import lock_game
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Game, Ruling
from werewolf.games.results import progress
from werewolf.games.signup import signups

ROUTES = ["archive:replay", "archive:proof", "archive:script", "archive:votes", "archive:html_export"]


def replay(play, part="", **query):
    html = play.client(None).get(play.url("archive:replay"), query).content.decode()
    if part:
        html = re.search(f'<section id="{part}">(.*?)</section>', html, re.S)[1]
    return " ".join(unescape(strip_tags(re.sub("<select.*</select>", "", html, flags=re.S))).split())


@pytest.mark.parametrize("route", ROUTES)
def test_a_running_game_is_as_absent_as_one_that_never_was(weerwolven, route):
    play = weerwolven(VILLAGERS, Anna="wolf")
    for name in (None, "Anna", "Leader"):
        client = play.client(name)
        assert client.get(play.url(route)).status_code == 404
        assert client.get(reverse(route, args=["a" * 14])).status_code == 404


@pytest.mark.parametrize("route", ROUTES)
def test_a_game_on_a_members_board_stays_closed_to_visitors(weerwolven, route):
    play = hang_the_wolf(weerwolven(VILLAGERS, Anna="wolf", board=BoardFactory(members_only=True)))
    assert play.client(None).get(play.url(route)).status_code == 404
    assert play.client("Stranger").get(play.url(route)).status_code == 200


def test_the_seats_show_winners_roles_lovers_and_fates(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Amor="cupid")
    play.finish_phase(Amor="I couple Cas and Dina", Bert="Anna", Cas="Anna")
    winners, others = replay(play, "cast").split("The others")
    assert re.search(r"Cas Villager 💘 In love with Dina", winners + others)
    assert "Amor" in winners
    assert re.search(r"Anna \w*[Ww]olf † [^:]+: hanged", others)


def test_an_alias_is_shown_with_its_account(weerwolven):
    aliases = ["Owl", "Fox", "Hare", "Toad", "Stag", "Mole"]
    play = weerwolven(VILLAGERS, Anna="wolf", is_anonymous=True, aliases=aliases)
    alias = play.player("Anna").persona.name
    play.finish_phase(Bert=alias)
    assert f"{alias} = Anna" in replay(play, "cast")


def test_the_truth_holds_what_only_one_player_saw(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Sara="seer")
    play.finish_phase(Bert="Eva", Cas="Eva")
    play.finish_phase(Anna="Finn", Sara="Anna")
    hang_the_wolf(play)
    words, final = play.context.words, play.context.view()
    [vision] = [words.sentence(fact) for fact in final.facts if fact.seat == play.player("Sara").seat]
    miss = words.sentence(final.events(game_core.events.Missed)[0])
    seen_by = {name: replay(play, "phases", **{"as": play.player(name).seat}) for name in ("Sara", "Bert")}
    truth = replay(play, "phases")

    assert vision in truth
    assert vision in seen_by["Sara"]
    assert vision not in seen_by["Bert"] + replay(play, "phases", **{"as": "public"})
    assert miss in truth
    assert miss not in seen_by["Bert"]
    assert "Eva (villager): 2 · Bert (villager), Cas (villager)" in truth
    assert "Who voted for whom" not in seen_by["Bert"]
    assert replay(play, "phases", **{"as": "99"}) == truth


def test_every_reason_is_told(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Merlin="wizard")
    play.finish_phase(Bert="Eva")
    play.finish_phase(Anna="Finn", Merlin="Finn")
    hang_the_wolf(play)
    reasons = [play.context.words.sentence(each) for each in play.context.view().events(game_core.events.Reason)]
    assert reasons
    assert all(reason in replay(play, "phases") for reason in reasons)


def test_a_move_is_told_under_the_name_of_who_made_it(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.finish_phase(Bert="Eva")
    hand_over(play, "Bert", "Nieuw")
    play.finish_phase(Anna="Finn")
    play.finish_phase(Nieuw="Anna")
    assert "Nieuw Villager Earlier in this seat: Bert" in replay(play, "cast")
    assert "Eva (villager): 1 · Bert" in replay(play, "phases")
    assert re.search(r"Anna \(\w+\): 1 · Nieuw", replay(play, "phases"))


def test_corrections_come_with_their_reasons(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.finish_phase(Bert="Eva")
    correct(play, game_core.retract, reason="Bert meant <Anna>")
    Ruling.objects.create(
        game=play.game, kind="extend", phase=1, text="A day more.", reason="Christmas", leader=play.context.leaders[0]
    )
    hang_the_wolf(play)
    page = replay(play)
    assert "A leader corrected this game." in page
    assert page.count("Reason: Bert meant <Anna>") == 1
    assert "taken back" in page
    assert "A day more. Reason: Christmas" in replay(play, "rulings")


def test_the_cards_move_swap_by_swap(one_night):
    play = one_night(["Cas"], Anna="wolf", Rob="robber", Jagna="troublemaker")
    play.finish_phase(Rob="Anna", Jagna="swap Rob and Cas")
    play.finish_phase(Rob="I vote Cas", Anna="I vote Cas")
    phases = play.client(None).get(play.url("archive:replay")).context["phases"]
    tables = [line.cards for phase in phases for line in phase.lines if line.cards]
    assert [[card.holder for card in cards if card.role == "werewolf"] for cards in tables] == [
        ["Anna"],
        ["Rob"],
        ["Cas"],
    ]
    assert [[card.holder for card in cards if card.moved] for cards in tables] == [[], ["Anna", "Rob"], ["Rob", "Cas"]]
    assert "Cas loses. Card at dawn: werewolf. A wolf died, so the village wins." in replay(play, "phases")
    assert "swaps" not in replay(play, "phases", **{"as": play.player("Anna").seat})


def test_a_cancelled_game_is_opened_too(mafia):
    play = mafia(VILLAGERS, Anna="mafioso")
    correct(play, game_core.cancel)
    assert "This game was cancelled." in replay(play)
    assert "Anna Mafioso" in replay(play, "cast")


def test_a_game_cancelled_before_the_deal_has_no_replay(db, client):
    game = announce("weerwolven", ["wolf"] + ["villager"] * 5)
    with transaction.atomic():
        progress.finish(lock_game(game.pk), cancelled=True)
    assert client.get(reverse("archive:replay", args=[game.pk])).status_code == 404


def test_a_deal_by_lot_checks_out_on_the_page_and_without_the_site(db, client, tmp_path):
    game = announce("weerwolven", game_core.RULESETS["weerwolven"].suggest(6))
    for name in ["Anna", *VILLAGERS]:
        signups.sign_up(game.pk, member(name), "join")
    seating.deal(game.pk)
    posted = re.search("[0-9a-f]{64}", starting.start(game.pk).game_thread.posts.get(number=1).facts)[0]
    with transaction.atomic():
        context = lock_game(game.pk)
        progress.advance(context, game_core.end(context.log, "village"))
    page, proof = reverse("archive:replay", args=[game.pk]), tmp_path / "proof.json"
    proof.write_bytes(client.get(reverse("archive:proof", args=[game.pk])).content)

    assert "The deal checks out" in client.get(page).text
    assert main(["verify", str(proof), "--hash", posted]) == 0
    assert json.loads(proof.read_text())["seed"] in client.get(page).text
    Game.objects.update(commitment="0" * 64)
    assert "The seed does not match" in client.get(page).text


def test_a_stacked_deck_does_not_check_out(weerwolven, monkeypatch):
    monkeypatch.setattr(seating.secrets, "token_hex", lambda size: "ab" * size)
    play = hang_the_wolf(weerwolven(VILLAGERS, Anna="wolf", Sara="seer", Merlin="wizard"))
    assert "the cards that were dealt do not follow from it" in replay(play, "deal")
