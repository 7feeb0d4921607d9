"""What a newcomer reads needs no glossary."""

import re
from html import escape

import pytest
from django.urls import reverse

from game_core import RULESETS
from tests.play import Play, announce, member
from werewolf.games.models import Game
from werewolf.practice.starting import start_practice
from werewolf.rulebook import RULEBOOKS

ROLES = {"Anna": "wolf", "Bert": "seer", **dict.fromkeys(["Cas", "Dina", "Eef", "Finn", "Gijs"], "villager")}


def folded_codes(page):
    return re.findall(r"<details><summary>([^<]*)</summary><code>(\w+)</code></details>", page)


def test_the_fingerprint_is_folded_away_under_the_opening_story(db, clock):
    play = Play(clock, "weerwolven", ROLES)
    page, fingerprint = play.page(None), play.game.commitment
    assert folded_codes(page) == [("Fingerprint of the deal, to check later that it was fair", fingerprint)]
    assert page.count(fingerprint) == 1


def test_the_fingerprint_of_an_older_game_is_folded_away_too(db, clock):
    play = Play(clock, "weerwolven", ROLES)
    play.game.thread.posts.update(facts=f"Spelers: Anna\nVingerafdruk van de verdeling: {play.game.commitment}")
    page = play.page(None)
    assert folded_codes(page) == [("Vingerafdruk van de verdeling", play.game.commitment)]
    assert "<li>Spelers: Anna</li>" in page


def test_a_phase_without_a_deadline_is_announced_in_a_sentence(db, clock):
    game = Game.objects.get(pk=start_practice(member("Nova"), "weerwolven", "villager").pk)
    assert "Hanging round 1 has begun." in game.thread.posts.earliest("number").facts


@pytest.mark.parametrize("ruleset", ["weerwolven", "mafia"])
def test_a_ruleset_says_what_it_is_where_a_player_first_meets_it(db, clock, client, ruleset):
    game, pitch = announce(ruleset, RULESETS[ruleset].suggest(9)), escape(str(RULEBOOKS[ruleset].pitch))
    assert pitch in client.get("/").text.partition(game.title)[2].partition("</a>")[0]
    assert pitch in client.get(game.signup_thread.get_absolute_url()).text
    assert pitch in client.get(reverse("planning:rules", args=[game.pk])).text
    assert pitch in client.get(reverse("archive:archive"), {"ruleset": ruleset}).text


def test_the_home_page_asks_for_a_vote_by_day_and_for_a_choice_by_night(db, clock):
    play = Play(clock, "weerwolven", ROLES)

    def buttons(name):
        return re.findall(r'class="owed".*?class="button[^>]*>([^<]*)<', play.client(name).get("/").text)

    assert buttons("Bert") == ["Vote"]
    play.finish_phase(Bert="Gijs", Cas="Gijs")
    assert buttons("Bert") == buttons("Anna") == ["Choose"]
