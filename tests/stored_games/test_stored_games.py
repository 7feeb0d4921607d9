"""Logs as the site stores them, which must open for ever. Add files here; never change one."""

import json
from pathlib import Path

import pytest

import game_core as core
from game_core.scripts.playing import outcome
from game_core.simulation import play_out
from game_core.storage import SHARED_EVENTS

FILES = sorted(Path(__file__).parent.glob("*.jsonl"))


def read(file):
    """The first line holds the names and the result; each further line is a record."""
    head, *rows = map(json.loads, file.read_text("utf-8").splitlines())
    return head, rows


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_stored_game_opens_with_its_result_and_its_deal_checks_out(file, monkeypatch):
    head, rows = read(file)
    for ruleset in list(core.RULESETS):  # reading must never run the rules
        monkeypatch.delitem(core.RULESETS, ruleset)
    game = core.Game(map(core.decode, rows))
    assert outcome(game, tuple(head["names"])) == head["result"]
    assert core.verify(core.proof(game, head["names"]), head["commitment"]) == []
    assert [core.encode(record) for record in game.records] == rows


def test_every_shared_event_is_pinned():
    assert {row["event"] for file in FILES for row in read(file)[1]} >= {kind.name for kind in SHARED_EVENTS}


@pytest.mark.parametrize("ruleset", core.RULESETS)
def test_a_half_played_game_plays_on_to_its_end(ruleset):
    game = core.Game(map(core.decode, read(Path(__file__).with_name(f"{ruleset}-half-played.jsonl"))[1]))
    assert not game.state.ended
    assert play_out(game, core.Lots("0" * 64), "herd").state.ended
