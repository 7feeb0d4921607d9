"""Roles and role lists as hosts write them. The examples are invented and model-labelled."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.core.composed.random_games import random_card
from werewolf.games.reading.rulesets.cards import read_card
from werewolf.games.reading.rulesets.role_lists import read_role_list

CASES = [json.loads(row) for row in Path(__file__).with_name("written_cards.jsonl").read_text("utf-8").splitlines()]
ENGLISH = {
    "Goon": "mafia",
    "Werewolf Goon": "werewolves",
    "Town 1x Cop": "town 1-shot cop",
    "[b][color=green]Town-Aligned Odd-Night Vig[/color][/b]": "town odd-night vigilante",
    "Town Non-Consecutive Night Role Cop": "town non-consecutive role_cop",
    "Town Night 1 and 3 Tracker": "town night-1 night-3 tracker",
    "Town N2 2-Shot Doctor": "town night-2 2-shot doctor",
    "Town Vanilla Cop": "town vanilla_cop",
    "Town Friendly Neighbour": "town friendly_neighbor",
    "Nurse": "town backup-for doctor",
    "Town Macho Deputy": "town macho backup-for cop",
    "Mafia Backup Roleblocker": "mafia backup-for roleblocker",
    "Town Tracker Backup": "town backup-for tracker",
    "Town Backup": "town backup",
    "Mafia Cop-Enabler": "mafia enabler-for cop",
    "Town Weak Macho Doctor": "town macho weak doctor",
    "Town Vigilante (2 shots)": "town 2-shot vigilante",
    "Town 1-Shot Dayvig": "town 1-shot day vigilante",
    "Bulletproof Townie": "town bulletproof",
    "Cult Leader": "cult cult_leader",
    "Mafia JOAT (Ninja, Strongman, 2x Roleblock)": "mafia 1-shot ninja 1-shot strongman 2-shot roleblocker",
    "Town Novice Jack-of-All-Trades: track, watch": "town novice 1-shot tracker novice 1-shot watcher",
    "Town JOAT (Cop, Doctor) Neighbor": "town 1-shot cop 1-shot doctor neighbor",
    **dict.fromkeys(["", "Roleblocker", "Town Paranoid Cop", "Town Cop or Doctor", "Town Cop?", "Town X-Shot Cop"]),
    **dict.fromkeys(["2x Town Cop", "Town Goon", "Odd Night Serial Killer", "Town Roleblocked", "Town Enabler"]),
    **dict.fromkeys(["Town Traitor", "Third Party Cop", "Town Informed Cop", "Town Backup Mason", "Town Cop 2"]),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_a_card_in_any_language(case):
    assert read_card(case["text"], language=case["language"]) == case["expect"]


@pytest.mark.parametrize(("text", "card"), ENGLISH.items())
def test_a_card_as_english_hosts_write_it(text, card):
    assert read_card(text, language="en") == card


def test_a_card_as_the_site_writes_it_is_never_read_as_another():
    chance = Random(0)
    cards = [card for _ in range(300) if " backup " not in f"{(card := random_card(chance))} "]
    read = {card: read_card(card, language="en") for card in cards}
    assert {card for card in cards if read[card] not in (card, None)} == set()
    assert sum(read[card] == card for card in cards) > 0.95 * len(cards)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Mini Normal 12\n2x Mafia Goon\nTown 2 Shot Cop\nVanilla Townie x3", "Mini Normal 12"),
        ("Fog over the Harbour\n\n- 2 Goons\n- 2 shot cop\n- three Vanilla Townies", "Fog over the Harbour"),
        ("[list][*]Mafia Goon (x2)[*]1x Town 2-shot Cop[*]VT (3)[/list]", ""),
        ("Mafia:\n1. Goon\n2. Goon\n\nTown (4)\nCop (2-shot)\n3 Vanilla", ""),
        ("2 Goons, 1 Two-Shot Cop, 3 VTs", ""),
    ],
)
def test_a_list_is_read_whole(text, title):
    read = read_role_list(text, language="en")
    assert (read.title, read.deck) == (title, ("mafia", "mafia", "town 2-shot cop", "town", "town", "town"))


def test_a_line_that_is_not_understood_is_kept_and_is_no_title():
    read = read_role_list("Town Lighthouse Keeper\n2 Weerwolven", language="nl")
    assert [(line.text, line.count, line.card) for line in read.lines] == [
        ("Town Lighthouse Keeper", 1, None),
        ("Weerwolven", 2, "werewolves"),
    ]
    assert read.deck is None
