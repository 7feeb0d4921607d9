import pytest
from django.utils import translation

import game_core as core
from game_core import events
from tests.site.rulebook.games import unsaved_game
from werewolf.rulebook import RULEBOOKS, Wording
from werewolf.rulebook.refusals import FLAWS, REFUSALS
from werewolf.rulebook.sentences import BOOKKEEPING

NAMES = [f"Player{seat}" for seat in range(13)]
MAYOR = {"side": "citizens", "id": "custom_1", "name": "Mayor {x}", "text": "You wear the chain."}


def test_every_event_is_a_sentence_in_every_language(played):
    ruleset, games = played
    words = Wording(unsaved_game(ruleset, custom_roles=[{**MAYOR, "name": "Mayor"}]), NAMES)
    told = {record.event for game, _ in games for record in game.records if not isinstance(record.event, BOOKKEEPING)}
    cases = [(event, you) for event in told for you in {None, getattr(event, "seat", 0)}]
    english = [words.sentence(event, you=you) for event, you in cases]
    assert [text for text in english if "{" in text or "_" in text or not text.endswith((".", "!"))] == []
    for language in ("nl", "de", "pl"):
        with translation.override(language):
            foreign = [words.sentence(event, you=you) for event, you in cases]
        assert [text for text, source in zip(foreign, english, strict=True) if text == source or "{" in text] == []


def test_every_question_phase_and_step_that_comes_up_has_words(played):
    ruleset, games = played
    words = Wording(unsaved_game(ruleset), NAMES)
    for game, _ in games:
        for record in game.records:
            match record.event:
                case core.asks.Asked(ask):
                    assert "?" in str(words.ask(ask).question)
                    assert words.names(ask.targets[:1], centre=ask.centre) in words.receipt(ask, ask.targets[:1])
                case events.StepOpened(step):
                    assert words.step(step)
                case events.PhaseBegan(phase):
                    assert words.phase(phase)


@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_a_rulebook_names_all_that_its_rules_declare(ruleset):
    rules, rulebook = core.RULESETS[ruleset], RULEBOOKS[ruleset]
    assert set(rulebook.roles) == {role.id for role in rules.roles}
    assert set(rulebook.sides) == set(rules.sides)
    assert set(rulebook.reasons) == set(rules.reasons)
    assert set(rulebook.options) == {option.id for option in rules.options if not option.names_seat}


@pytest.mark.parametrize("language", ["nl", "de", "pl"])
@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_roles_questions_rules_and_refusals_are_translated(ruleset, language):
    rulebook = RULEBOOKS[ruleset]
    texts = [
        *(role.description for role in rulebook.roles.values()),
        *(text for ask in (*rulebook.asks.values(), *rulebook.orders.values()) for text in (ask.question, ask.receipt)),
        *(rule.text for group in rulebook.rule_texts for rule in group.rules),
        *(
            text
            for words in (rulebook.reasons, rulebook.warnings, rulebook.steps, REFUSALS, FLAWS)
            for text in words.values()
        ),
    ]
    english = [str(text) for text in texts]
    with translation.override(language):
        assert [source for text, source in zip(texts, english, strict=True) if str(text) == source] == []


def test_every_refusal_and_flaw_has_words():
    assert (set(REFUSALS), set(FLAWS)) == (set(core.Why), set(core.Flaw))


@pytest.mark.parametrize(
    ("ruleset", "language", "role", "name"),
    [
        ("weerwolven", "nl", "evil_seer", "evilziener"),
        ("mafia", "de", "protector", "Beschützer"),
        ("one-night", "pl", "seer", "mądra baba"),
        ("one-night", "pl", "hunter", "woj"),
    ],
)
def test_a_role_is_called_as_its_community_calls_it(ruleset, language, role, name):
    with translation.override(language):
        assert Wording(unsaved_game(ruleset)).role(role) == name


def test_a_promoted_apprentice_is_called_so_by_those_who_know():
    death = events.Died(1, "eaten", "seer", 2)
    with translation.override("nl"):
        assert "(leerling-ziener)" in Wording(
            unsaved_game("weerwolven"), NAMES, dealt_roles={1: "apprentice"}
        ).sentence(death)
        assert "(ziener)" in Wording(unsaved_game("weerwolven"), NAMES).sentence(death)


def test_a_setting_renames_roles_and_brings_its_own():
    words = Wording(unsaved_game("mafia", role_names={"mafioso": "pirate"}, custom_roles=[MAYOR]), ["A {role}", "B"])
    assert words.sentence(events.Died(0, "hanged", "mafioso", 1)) == "A {role} (pirate) was hanged."
    assert words.sentence(events.RoleDealt(1, "custom_1"), you=1) == "Your role: Mayor {x}."


def test_centre_cards_are_not_taken_for_players():
    words = Wording(unsaved_game("one-night"), ["Anna", "Bert", "Cas"])
    assert words.receipt("peek", [1, 3]) == "You look at the centre: card 1 and card 3."
    assert "Bert" not in words.refusal(core.Refusal(core.Why.TARGET_NOT_LEGAL, target=1))


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (core.Setup("mafia", 5, ("mafioso",) * 3 + ("citizen",) * 2), "won before a move is made: the mafia."),
        (core.Setup("one-night", 3, ("mason", *["villager"] * 5)), "Mason: there can be 0 or 2, not 1."),
        (core.Setup("weerwolven", 3, ()), "from 6 to 40 players, not 3."),
    ],
)
def test_a_refused_setup_says_why(setup, reason):
    with pytest.raises(core.SetupError) as refused:
        core.check_setup(setup)
    assert Wording(unsaved_game(setup.ruleset)).refusal(refused.value).endswith(reason)
