"""Code that serves every ruleset knows one only through its data."""

import ast
import re
from pathlib import Path

import pytest

from werewolf.rulebook import RULEBOOKS

ROOT = Path(__file__).parents[3]
APPS = ("games", "rulebook", "desk", "archive", "planning", "practice")
FOLDERS_OF_ONE_RULESET = {"rulesets", "rule_texts", "migrations"}
IDS = {
    id
    for rulebook in RULEBOOKS.values()
    for ids in (
        *([rulebook.id], rulebook.roles, rulebook.asks, rulebook.orders, rulebook.causes, rulebook.sides),
        *(
            rulebook.rooms,
            rulebook.reasons,
            rulebook.no_death,
            rulebook.facts.keys() - {"role", "own_card", "centre_card"},
        ),
    )
    for id in ids
}
# `Pace.SHOT`, the length of a step, is spelt like a cause of death.
NAME_THE_PACE = {
    "werewolf/rulebook/schedules.py",
    "werewolf/planning/rules.py",
    "werewolf/planning/forms/calendar.py",
    "templates/desk/desk.html",
}
# The readers' kinds of verb, which `AskWords.cues` ties to asks, and the name of the vote control's form field.
SPELT_LIKE_AN_ASK = {
    *(("werewolf/games/reading/grammar.py", cue) for cue in ("inspect", "peek", "rob", "swap")),
    ("werewolf/games/reading/colour_votes.py", "vote"),
    ("werewolf/games/reading/typed_votes.py", "vote"),
    ("werewolf/games/answers/colour_votes.py", "vote"),
    ("werewolf/games/views/playing.py", "vote"),
    ("werewolf/games/answers/free_votes.py", "vote"),
    ("werewolf/games/reading/typed_votes.py", "unvote"),
    ("werewolf/games/reading/grammar.py", "unvote"),
    ("werewolf/games/threads/owners.py", "room"),  # a kind of thread
}


def strings_in(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return {node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)}
    return {
        word for tag in re.findall(r"\{%\s*(?:el)?if .*?%\}", text) for word in re.findall(r"""["']([\w-]+)["']""", tag)
    }


@pytest.mark.parametrize("app", APPS)
def test_shared_code_names_no_ruleset_role_ask_cause_or_side(app):
    paths = [*(ROOT / "werewolf" / app).rglob("*.py"), *(ROOT / "templates" / app).rglob("*.html")]
    shared = {path.relative_to(ROOT) for path in paths}
    shared = {path for path in shared if not FOLDERS_OF_ONE_RULESET & set(path.parts)}
    named = {(path.as_posix(), id) for path in shared for id in strings_in(ROOT / path) & IDS}
    assert shared
    assert named - {(path, "shot") for path in NAME_THE_PACE} - SPELT_LIKE_AN_ASK == set()
