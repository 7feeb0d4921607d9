"""Spellings of real hosts that the rules can express, and their neighbours that they cannot."""

import pytest

from werewolf.games.reading import read_card
from werewolf.games.reading.rulesets.role_lists import read_role_list


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Town JOAT (Investigate, Protect, Kill)", "town 1-shot cop 1-shot doctor 1-shot vigilante"),
        ("Mafia Kill", None),
        ("Mafia Multitasking Rolecop", "mafia role_cop"),
        ("Mafia Multitasking Rolecop Roleblocker", None),
        ("Town Multitasking Cop Doctor", None),
        ("Informed Mafia Goon", None),
        ("Roleblocker", None),
        ("Town Full Cop", "town cop"),
        ("Town Unlimited 2-shot Cop", None),
        ("Town Cop (sane)", "town cop"),
        ("Town Cop (insane)", None),
        ("Mafia Day Encryptor", "mafia encryptor"),
        ("Town Vigilante (even nights only)", "town even-night vigilante"),
        ("Town Night 1-3 Cop", "town night-1 night-2 night-3 cop"),
        ("Town N1-N3 Cop", "town night-1 night-2 night-3 cop"),
        ("Town Nights 1, 3 and 5 Cop", "town night-1 night-3 night-5 cop"),
        ("Town Night 2 - 1-shot Cop", "town night-2 1-shot cop"),
        ("Town Night 2+ Cop", "town novice cop"),
        ("Town Night 3+ Cop", None),
        ("Goon Cop", None),
    ],
)
def test_a_card(text, card):
    assert read_card(text, language="en") == card


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("Mafia: Goon, Roleblocker\nTown: Cop, 2 Vanilla", ("mafia", "mafia roleblocker", "town cop", "town", "town")),
        ("Town Cop, Town Doctor", ("town cop", "town doctor")),
        ("2 Goons, Cop, Doctor", ("mafia", "mafia", "town cop", "town doctor")),
        ("Town Cop, Neighbor", ("town cop neighbor",)),
        ("Cop, Doctor", None),
        ("Town: JOAT Cop, Doctor, Tracker", None),
        ("Mafia Goon\t2\nTown Cop: 1\nVT [2]\nTotal: 5 players", ("mafia", "mafia", "town cop", "town", "town")),
    ],
)
def test_a_list(text, deck):
    assert read_role_list(text, language="en").deck == deck
