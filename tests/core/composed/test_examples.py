"""Invented composed games, model-labelled, each with the parts of its result that matter."""

import json
from pathlib import Path

import pytest

from game_core.scripts.playing import ScriptRun
from game_core.scripts.reading import read_script

CASES = [json.loads(line) for line in Path(__file__).with_name("games.jsonl").read_text("utf-8").splitlines()]


def in_any_order(key, value):
    if key == "results":
        return {name: sorted(results, key=str) for name, results in value.items()}
    return sorted(value) if key == "refused" else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_script_comes_to_its_result(case):
    result = ScriptRun(read_script(case["script"])).result()
    for key, expected in case["expect"].items():
        assert in_any_order(key, result[key]) == in_any_order(key, expected)
