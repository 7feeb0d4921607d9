import pytest
from django.utils import translation

import game_core as core
from game_core.rulesets import composed
from game_core.rulesets.composed import Effect
from tests.core.composed.random_games import random_game
from tests.site.rulebook.games import unsaved_game
from werewolf.rulebook import Wording, stories
from werewolf.rulebook.rulesets.composed import COMPOSED, effects, names, problems

LANGUAGES = ("en", "nl", "de", "pl")
UNHASHABLE = (core.events.GameBegan, composed.events.WholeSetup)


def test_all_that_the_engine_declares_has_words():
    rules = core.RULESETS["composed"]
    assert set(names.ROLE_NAMES) == set(composed.ROLES)
    assert set(names.MODIFIER_NAMES) == set(effects.MODIFIER_TEXTS) == set(composed.MODIFIERS)
    assert set(names.PRESET_NAMES) == set(composed.PRESETS)
    assert set(Effect) - set(effects.EFFECT_TEXTS) == {Effect.INVESTIGATE, Effect.GUN, Effect.NO_MAFIA_GUN}
    assert set(effects.FINDING_TEXTS) == set(composed.Finding)
    assert set(COMPOSED.asks) == {verb.id for verb in rules.verbs} - {"post"}
    assert set(COMPOSED.refusals) >= set(composed.CardFlaw)
    assert (set(COMPOSED.warnings), set(problems.FAILURES)) == (set(composed.WARNINGS), set(composed.FAILURES))
    assert (set(COMPOSED.reasons), set(COMPOSED.rooms)) == (set(rules.reasons), set(composed.ROOM_KINDS))
    assert (set(COMPOSED.sides), set(COMPOSED.options)) == (set(rules.sides), {each.id for each in rules.options})


@pytest.mark.parametrize(
    ("language", "card", "name"),
    [
        ("en", "mafia ninja odd-night roleblocker", "mafia ninja + odd-night roleblocker"),
        ("en", "town", "townie"),
        ("nl", "town 2-shot cop", "agent, 2 keer (dorp)"),
        ("de", "town witch", "Hexe (Dorf)"),
        ("pl", "werewolves", "wilkołak"),
    ],
)
def test_a_card_is_named_from_its_parts(language, card, name):
    with translation.override(language):
        assert Wording(unsaved_game("composed")).role(card) == name


def test_a_role_message_is_made_of_effects_modifiers_and_the_goal():
    assert Wording(unsaved_game("composed")).role_description("town 2-shot alien").splitlines() == [
        "At night you may name a player. That player's actions fail. Other actions aimed at that player fail. "
        "Uses in the whole game: 2.",
        "You win when every threat is gone and one of your side still lives.",
    ]


def test_a_leader_renames_cards_sides_and_manual_roles_and_adds_flavour():
    game = unsaved_game(
        "composed",
        role_names={"town cop": "Sheriff {x}", "manual:1": "oracle"},
        side_names={"mafia": "Pirates"},
        flavour={"manual:1": "You dream.", "side:mafia": "Arr."},
    )
    words = Wording(game, ["Ann"])
    assert (
        words.sentence(core.events.Died(0, "hanged", "town cop", 1)) == "Ann was hanged. Role: Sheriff {x} – town cop."
    )
    assert (words.role("mafia manual:1"), words.victory("mafia")) == ("oracle (Pirates)", "The winning side: Pirates.")
    assert words.role_description("mafia manual:1").startswith("Arr.\nYou dream. At night")
    assert Wording(game, renamed=False).role("mafia manual:1") == "mafia special role"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_outcome_has_stock_stories(language):
    keys = {stories.OPENING, *stories.endings(COMPOSED), *(key for each in COMPOSED.outcomes.values() for key in each)}
    for key in keys:
        variants = {stories.stock_story(COMPOSED, key, language, variant) for variant in range(3)}
        assert ["{victim}" in text for text in variants] == [key in COMPOSED.causes] * 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_and_card_of_random_games_is_put_into_words(language):
    words = Wording(unsaved_game("composed"), [f"P{seat}" for seat in range(12)])
    games = [list(random_game(seed))[-1] for seed in range(25)]
    happened = {record.event for game in games for record in game.records if not isinstance(record.event, UNHASHABLE)}
    with translation.override(language):
        texts = {words.sentence(event, you=you) for event in happened for you in (None, getattr(event, "seat", 0))}
        texts |= {words.role_description(card) for game in games for card in game.state.dealt.values()}
    assert len(texts) > 500
    assert [text for text in texts if "{" in text or "_" in text] == []
