"""The builder never guesses a side, says why it does not understand a line, and keeps what was typed."""

import pytest
from django.utils import translation

from game_core.rulesets.composed import FACTIONS
from tests.site.planning.test_builder import SMALL, Builder
from werewolf.planning.rulesets.composed.listing import read_listing

TEAMS = "Town:\n4x Townie\nDoctor\nPuppeteer\n\nMafia:\nDoctor\nRoleblocker\nPuppeteer"


@pytest.fixture
def builder(leader):
    return Builder(leader.client)


@pytest.mark.parametrize(
    ("line", "side"),
    [
        ("Mafia Puppeteer", "mafia"),
        ("Puppeteer (scum)", "mafia"),
        ("Mafia:\nPuppeteer", "mafia"),
        ("Werewolves: Puppeteer", "werewolves"),
        ("Town Dream Weaver", "town"),
        ("Puppeteer", ""),
        ("Neutral:\nPuppeteer", ""),
        ("Town Wolf Whisperer", ""),
        ("Town:\nCult Finder", ""),
        ("Mafia:\nNeutral Puppeteer", ""),
    ],
)
def test_an_unread_line_starts_with_the_one_side_that_is_named(builder, line, side):
    builder.press("read", role_list=f"{SMALL}\n{line}")
    assert builder.page.select_one("#own_side_0 [selected]")["value"] == side


def test_a_role_of_ones_own_is_not_made_until_it_has_a_side(builder):
    builder.press("read", role_list=f"{SMALL}\nPuppeteer")
    builder.press("own:Puppeteer")
    assert "Choose the side that this role wins with." in builder.text
    builder.press("own:Puppeteer", {"own_side.Puppeteer": "survivor"})
    assert "survivor 1-target manual:1" in builder.announce().deck


def test_cards_keep_the_side_of_their_heading_whichever_button_rewrites_the_list(builder):
    builder.press("read", role_list=TEAMS)
    builder.press("more:town")
    builder.press("own:Town: Puppeteer")
    builder.press("own:Mafia: Puppeteer")
    assert [card for card in builder.announce().deck if card != "town"] == [
        "mafia 1-target manual:2",
        "mafia doctor",
        "mafia roleblocker",
        "town 1-target manual:1",
        "town doctor",
    ]


@pytest.mark.parametrize("language", ["en", "nl", "de", "pl"])
@pytest.mark.parametrize("side", FACTIONS)
def test_a_rewritten_list_reads_as_it_did(language, side):
    with translation.override(language):
        first = read_listing(f"Cop\n{side}:\nDoctor\n2x Puppeteer\nDraw 1: {side}: 2x Tracker; Watcher")
        again = read_listing(str(first))
    assert (again.cards, again.unread.keys()) == (first.cards, first.unread.keys())
    assert sorted(first.cards) == sorted(["town cop", "town watcher", f"{side} doctor", f"{side} tracker"])


def test_the_catalogue_gives_a_role_its_usual_side_or_asks(builder):
    builder.press("add:godfather", role_list=SMALL)
    for role in ("roleblocker", "manual", ""):
        builder.press(f"add:{role}")
        assert "Choose the side that this role wins with." in builder.text
    assert builder.announce().deck == ["mafia", "mafia", "mafia godfather", *["town"] * 4, "town 1-shot cop"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("1 Roleblocker", "Write its side in front of it"),
        ("Town Traitor", "Only these sides can have this role: the mafia and the werewolves."),
        ("Town Cult Leader", "Only these sides can have this role: the cult."),
        ("Mayor", "tick “A mayor is elected first”"),
        ("Town Dream Weaver", "There is no role or modifier called “dream weaver”."),
        ("Town Mafia Cop", "more than one side"),
        ("Cop, Doctor", "one card or several"),
        ("Town Day Doctor", "“day” does not fit its role"),
        ("{town wizard}", "There is no role or modifier called “wizard”."),
        ("Town Odd-Night", "do not make a card"),
    ],
)
def test_a_line_that_is_not_understood_says_why(builder, line, why):
    builder.press("read", role_list=f"{SMALL}\n{line}")
    assert why in builder.page.select_one(".unread").text


def test_a_first_line_that_was_taken_for_the_title_can_become_a_role(builder):
    builder.press("read", role_list="Dreamer\n2x Mafia Goon\n5x Townie")
    builder.press("untitle")
    builder.press("own:Dreamer", {"own_side.Dreamer": "town"})
    assert builder.announce().role_names == {"manual:1": "Dreamer"}


def test_name_and_flavour_follow_a_card_that_gets_other_modifiers(builder):
    builder.press("read", role_list=SMALL)
    words = {"name.town.1-shot.cop": "Sheriff", "flavour.town.1-shot.cop": "Howdy."}
    game = builder.announce(words, role_list=SMALL.replace("One-Shot", "2-shot"))
    assert (game.role_names, game.flavour) == ({"town 2-shot cop": "Sheriff"}, {"town 2-shot cop": "Howdy."})


def test_words_for_a_card_that_has_left_the_list_stay_in_sight(builder):
    builder.press("read", role_list=SMALL)
    builder.press("read", {"flavour.town.1-shot.cop": "Howdy."}, role_list=SMALL.replace("Cop", "Doctor"))
    assert "no longer in the list" in builder.text
    assert "Howdy." in builder.text
    assert builder.announce().flavour == {}


def test_an_option_that_the_rules_switch_on_is_pointed_out(builder):
    builder.press("read", role_list=SMALL, closed="on")
    assert "even without a witch” is switched on" in builder.text
    builder.press("read", possible_roles=["cop"])
    assert "is switched on" not in builder.text
