from dataclasses import replace
from itertools import combinations

import pytest
from rapidfuzz.distance import Levenshtein

from game_core import PUBLIC, Survived
from game_core.events import Died, GameEnded, Reason, ResultPublished
from tests.site.rulebook.games import unsaved_game
from werewolf.rulebook import RULEBOOKS, Wording, aliases, stories
from werewolf.rulebook.stories import Outcome, ending_of, fill, outcome_of, stock_story

LANGUAGES = ("en", "nl", "de", "pl")
MAFIA = RULEBOOKS["mafia"]
NAMES = ["Anna", "Bert", "{role}"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_every_outcome_has_several_stories_that_name_whoever_it_befell(ruleset, language):
    keys = {key for phase in RULEBOOKS[ruleset].outcomes for key in stories.outcomes(RULEBOOKS[ruleset], phase)}
    for key in {stories.OPENING, *keys, *stories.endings(RULEBOOKS[ruleset])}:
        variants = {stock_story(RULEBOOKS[ruleset], key, language, variant) for variant in range(12)}
        is_death = key in RULEBOOKS[ruleset].causes
        assert len(variants) >= 3
        assert {"{victim}" in text for text in variants} == {is_death or key == "survived"}, key
        assert {"{role}" in text for text in variants} == {is_death}, key


def test_every_close_ends_in_a_way_that_a_leader_could_write_ahead_for(played):
    ruleset, games = played
    met = set()
    for _game, closes in games:
        for phase, records in closes:
            if outcome := outcome_of(RULEBOOKS[ruleset], (record.event for record in records if record.is_for(PUBLIC))):
                assert outcome.key in stories.outcomes(RULEBOOKS[ruleset], phase)
                met.add(outcome.key)
            if ending := ending_of(RULEBOOKS[ruleset], (record.event for record in records)):
                assert ending.key in stories.endings(RULEBOOKS[ruleset])
    assert met == {key for keys in RULEBOOKS[ruleset].outcomes.values() for key in keys}


def test_the_story_is_about_the_hanged_and_not_the_idle():
    published = [ResultPublished(2), Died(1, "hanged", "citizen", 2), Died(0, "silent", "mafioso", 2)]
    assert outcome_of(MAFIA, published) == Outcome("hanged", (1,), ("citizen",), ("hanged",))


def test_one_story_tells_every_death_whose_cause_shares_it_whoever_survived_first():
    rulebook = replace(MAFIA, causes={**MAFIA.causes, "removed": MAFIA.causes["removed"]._replace(story="killed")})
    published = [Survived(2), Died(1, "killed", "citizen", 1), Died(0, "removed", "mafioso", 1)]
    outcome = outcome_of(rulebook, published)
    assert outcome.key == "killed"
    assert fill("{victim}: {role}; {cause}", Wording(unsaved_game("mafia"), NAMES), outcome) == (
        "Bert and Anna: citizen and mafioso; murdered and removed from the game"
    )


def test_a_story_cannot_give_away_a_survivors_role():
    assert (
        fill("{victim}: {role}", Wording(unsaved_game("mafia"), NAMES), outcome_of(MAFIA, [Survived(0)]))
        == "Anna: unknown"
    )


def test_a_minion_who_wins_without_wolves_has_his_own_ending():
    assert (
        ending_of(RULEBOOKS["one-night"], [Reason("no_wolves_innocent_died"), GameEnded("wolves", (1,))]).key
        == "won_minion"
    )


def test_blanks_are_read_in_any_language_and_filled_once():
    outcome = Outcome("hanged", (0, 2), ("wolf", "tanner"), ("hanged", "hanged"))
    assert fill(
        "{Slachtoffer}, { Rolle }, {przyczyna}, {moon}", Wording(unsaved_game("one-night"), NAMES), outcome
    ) == ("Anna and {role}, werewolf and tanner, hanged, {moon}")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("theme", aliases.ALIAS_THEMES)
def test_aliases_fill_the_largest_game_and_are_easy_to_tell_apart(theme, language):
    names = [name.lower() for name in aliases.aliases(theme, language)]
    assert len(names) >= 40
    assert [(a, b) for a, b in combinations(names, 2) if a[:3] == b[:3] or Levenshtein.distance(a, b) < 3] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_bot_always_talks_about_its_suspect(language):
    assert all("Anna" in aliases.bot_line(language, variant, "Anna") for variant in range(20))


@pytest.mark.parametrize("language", ["en", "nl", "de", "pl"])
def test_a_mafia_night_with_two_deaths_is_not_told_in_the_singular(language):
    several = stock_story(RULEBOOKS["mafia"], "killed", language, 0, victims=2)
    assert several not in {stock_story(RULEBOOKS["mafia"], "killed", language, variant) for variant in range(12)}
    assert ("{victim}" in several, "{role}" in several) == (True, False)
