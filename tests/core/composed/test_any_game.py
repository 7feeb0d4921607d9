"""What holds in any composed game."""

import json
import os
from functools import cache
from random import Random

import pytest

import game_core as core
from game_core import LEADER, PUBLIC, GameLog, Lots, Setup, SetupError, events
from game_core.lots import seed_from
from game_core.rulesets.composed import FAILURES, PRESETS, ROLES, parse_card
from game_core.rulesets.composed import events as own
from game_core.scripts.playing import ScriptRun
from game_core.scripts.reading import read_script
from game_core.scripts.transcript import transcript_lines
from game_core.simulation import play_out
from tests.core.composed.random_games import MOVERS, random_card, random_game, random_setup

GAMES = int(os.environ.get("RANDOM_GAMES", "25"))


@cache
def histories():
    return [list(random_game(seed)) for seed in range(GAMES)]


def test_a_stored_log_folds_to_the_same_state():
    for *_, game in histories():
        stored = json.dumps([core.encode(record) for record in game.records])
        assert GameLog(map(core.decode, json.loads(stored))).state == game.state


def test_an_exported_game_plays_to_the_same_log():
    for *_, game in histories():
        names = [f"P{seat}" for seat in range(game.state.setup.seats)]
        run = ScriptRun(read_script(json.loads(json.dumps(core.export(game, names)))))
        assert (run.refused, run.game.records) == ([], game.records)
        assert "".join(transcript_lines(run)).count(") dies: ") >= len(game.state.deaths)


def test_nobody_dies_twice_and_every_reason_is_declared():
    for *_, game in histories():
        state = game.state
        assert sorted([death.seat for death in state.events(events.Died)] + list(state.alive)) == list(state.dealt)
        assert {reason.code for reason in state.events(events.Reason)} <= set(core.rules_for(state.setup).reasons)
        assert {acted.failure for acted in state.events(own.Acted)} <= {None, *FAILURES}


def test_a_preview_is_what_the_close_then_writes():
    for history in histories():
        if not (game := history[len(history) // 2]).state.ended:
            closed = core.close_step(game)
            assert core.preview(game)[: len(closed)] == closed


def test_a_view_holds_only_its_viewers_own_secrets_and_questions():
    for history in histories():
        game = next(game for game in reversed(history) if not game.state.ended)
        desk = core.view(game, LEADER)
        for viewer in (PUBLIC, *game.state.dealt):
            seen = core.view(game, viewer)
            assert (seen.phase, seen.step, seen.dead) == (desk.phase, desk.step, desk.dead)
            assert not seen.events(own.Acted | own.KillMade | own.Poisoned | own.Ruled | own.WholeSetup | events.Reason)
            assert {each.seat for each in seen.events(own.Told | own.CardHeld | own.Used | own.VictimTold)} <= {viewer}
            assert all(viewer in seats for seats in seen.teams.values())
            assert seen.setup.deck == (() if desk.setup.options["closed"] else desk.setup.deck)
            assert [ask.id for ask in seen.asks] == [ask.id for ask in desk.asks if viewer in ask.seats]


def random_night(chance):
    """A script of one night on which everyone acts, most of them as movers."""
    roles = [*MOVERS * 8, *(role for role in ROLES if role not in ("backup", "hunter"))]
    while True:
        players = {f"P{seat}": random_card(chance, roles) for seat in range(chance.randint(5, 9))}
        cards = {name: parse_card(card) for name, card in players.items()}
        if any("compulsive" in card for card in players.values()):
            continue
        moves = [
            [name, ability.role, *chance.sample(sorted(players), ability.targets)]
            for name, card in cards.items()
            for ability in [each for each in card.held if each.targets is not None][:1]
        ]
        killers = {card.faction if card.faction != "killer" else name: name for name, card in cards.items()}
        moves += [[name, "kill", chance.choice(sorted(players))] for name in killers.values()]
        try:
            core.check_setup(Setup("composed", len(players), tuple(players.values())))
        except SetupError:
            continue
        return players, moves


def outcome_of(players, moves):
    script = {"ruleset": "composed", "options": {"start": "night"}, "players": players, "phases": [moves]}
    result = ScriptRun(read_script(script)).result()
    told = [
        str([name, *(sorted(part) if isinstance(part, list) else part for part in each)])
        for name, results in result["results"].items()
        for each in results
    ]
    return sorted(result["deaths"]), sorted(told), result["factions"], sorted(result["winners"] or [])


def test_neither_the_order_of_seats_nor_that_of_answers_changes_a_night():
    for seed in range(GAMES * 4):
        chance = Random(seed)
        players, moves = random_night(chance)
        expected = outcome_of(players, moves)
        assert outcome_of(dict(chance.sample(list(players.items()), len(players))), moves) == expected
        assert outcome_of(players, chance.sample(moves, len(moves))) == expected


@pytest.mark.parametrize("bots", ["herd", "simple"])
def test_bots_play_any_cards_to_the_end(bots):
    for seed in range(GAMES):
        game = GameLog(core.deal(random_setup(Random(seed)), seed_from(seed)))
        assert play_out(game, Lots(seed_from(seed)), bots).state.ended


@pytest.mark.parametrize("setup", PRESETS.values(), ids=PRESETS)
def test_a_preset_has_no_warning_and_can_be_won_by_the_town_and_its_foe(setup):
    assert core.check_setup(setup) == []
    wins = core.simulate(setup, games=30).wins
    assert wins["town"] > 0
    assert wins.get("mafia", 0) + wins.get("werewolves", 0) > 0
