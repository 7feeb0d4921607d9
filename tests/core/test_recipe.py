"""Follows the recipe for a role in docs/extending.md, and checks what it relies on in every ruleset."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from game_core import RULESETS, Ask, GameLog, Lots, Setup, answer, bot_choices, deal, view
from game_core.log_writer import LogWriter
from game_core.lots import seed_from

ROOT = Path(__file__).parents[2]


def blocks(language):
    manual = (ROOT / "docs/extending.md").read_text("utf-8")
    return [dedent(block) for block in re.findall(rf"```{language}\n(.*?) *```", manual, re.DOTALL)]


def apply(diff, folder):
    header, *lines = diff.splitlines(keepends=True)
    file = folder / header.removeprefix("--- ").strip()
    before, after = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    source = file.read_text("utf-8")
    assert source.count(before) == 1, f"The recipe no longer fits {file.name}"
    file.write_text(source.replace(before, after), "utf-8")


def test_the_recipe_gives_roles_that_pass_its_tests(tmp_path):
    for package in ("game_core", "tests/core"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    for diff in blocks("diff"):
        apply(diff, tmp_path)
    [tests] = blocks("python")
    calls = re.findall(r"^def (test_\w+\(\))", tests, re.MULTILINE)
    assert calls
    # Without site-packages, where the unchanged game_core is installed.
    command = [sys.executable, "-S", "-c", "\n".join([tests, *calls])]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_a_bot_gives_a_legal_answer_to_an_ask_that_it_does_not_know(rules, count):
    writer = LogWriter(GameLog(deal(Setup(rules.id, 8, rules.suggest(8)), seed_from(0))))
    writer.open_step("new", writer.state.step.pace, thread_open=False)
    writer.ask(Ask("new", (0,), writer.state.others(0), count))
    [choice] = bot_choices(view(writer.game, 0), Lots(seed_from(0)))
    [record] = answer(writer.game, 0, *choice, step=writer.state.step.serial)
    assert len(record.event.targets) == count
