import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import game_core as core
from game_core.__main__ import main
from game_core.simulation import play_out

PLAYERS = {"Anna": "wolf", "Zoë": "seer", "Cas": "hunter", "Dina": "villager", "Eef": "villager", "Finn": "villager"}
SCRIPT = {"ruleset": "weerwolven", "players": PLAYERS, "phases": [[["Zoë", "hang", "Anna"]]]}
ONE_NIGHT = {
    "ruleset": "one-night",
    "players": {"Ala": "seer", "Bolek": "wolf", "Cela": "villager"},
    "centre": ["wolf", "tanner", "hunter"],
}
MAFIA = {"ruleset": "mafia", "players": dict.fromkeys("ABCD", "citizen") | {"E": "mafioso"}, "phases": []}


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, command="play", *flags):
        file = tmp_path / "game.json"
        text = json.dumps(content) if isinstance(content, dict) else content
        file.write_bytes(text.encode() if isinstance(text, str) else text)
        return main([command, str(file), *flags]), *capsys.readouterr()

    return run


def test_it_plays_standard_input_without_the_site_or_any_library():
    command = [sys.executable, "-S", "-m", "game_core", "play", "--json", "-"]
    done = subprocess.run(
        command, input=json.dumps(SCRIPT).encode(), capture_output=True, cwd=Path(core.__file__).parents[1], check=True
    )
    assert json.loads(done.stdout)["winners"] == ["Zoë", "Cas", "Dina", "Eef", "Finn"]


def test_without_json_it_tells_the_game(run):
    _, out, _ = run(SCRIPT | {"phases": [[["Anna", "hang", "Cas"], ["Zoë", "hang", "Anna"]]]})
    for line in ("Zoë: hang Anna", "Anna (wolf) dies: hanged.", "Refused in phase 1: Anna, hang", "Winners (village)"):
        assert line in out


LINE = json.dumps(SCRIPT, ensure_ascii=False)


@pytest.mark.parametrize(
    ("content", "scripts"),
    [
        (json.dumps(SCRIPT, indent=2), 1),
        (f"\ufeff{LINE}\r\n\r\n  \r\n{LINE}\r\n", 2),
        (f"\ufeff{LINE}\n\ufeff{LINE}", 2),
        (LINE.encode("utf-16"), 1),
        (LINE.replace('["Zoë"', '["Zoe\u0308"'), 1),
        (SCRIPT | {"title": "A quick one", "options": None}, 1),
    ],
)
def test_files_as_people_save_them_read_alike(run, content, scripts):
    assert run(content, "play", "--json") == (0, run(SCRIPT, "play", "--json")[1] * scripts, "")


def with_move(*move):
    return SCRIPT | {"phases": [[["Cas", "hang", "Anna"]], [["Anna", "eat", "Cas"], list(move)]]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        (f"{LINE}\n\n{{oops}}", "line 3, column 2: broken JSON"),
        (f"{LINE[:-1]}\n{LINE}", "in what starts on line 1"),
        ("[" * 100_000, "nested too deeply"),
        (LINE.encode("cp1252"), "save the file as UTF-8"),
        ("[1]", "a script must be an object"),
        (LINE.replace('"Eef"', '"Finn"'), '"Finn" is listed twice'),
        (f"{LINE}\n{{}}", 'line 2: "ruleset" is missing'),
        (SCRIPT | {"ruleset": "weerwolf"}, 'unknown ruleset "weerwolf"; did you mean "weerwolven"?'),
        (SCRIPT | {"option": {}}, 'unknown key "option"; did you mean "options"?'),
        (SCRIPT | {"seed": True}, "the seed must be a whole number"),
        (SCRIPT | {"players": list(PLAYERS)}, '"players" must be an object'),
        (SCRIPT | {"players": PLAYERS | {"Eef": ["wolf"]}}, 'player "Eef": unknown role ["wolf"]'),
        (SCRIPT | {"players": PLAYERS | {"Eef": "seer"}}, 'it has 2 of "seer", and may have 0 or 1'),
        (SCRIPT | {"players": PLAYERS | {"Anna": "witch"}}, "(village) has already won"),
        (SCRIPT | {"players": {"Anna": "wolf"}}, "takes 6 to 40 players, not 1"),
        (SCRIPT | {"centre": ["wolf"]}, "takes 0 centre cards, not 1"),
        (SCRIPT | {"options": {"parity": True}}, 'unknown option "parity"'),
        (SCRIPT | {"phases": [["Cas", "hang", "Anna"]]}, "phase 1, move 1: a move must be a list"),
        (with_move("Cas", "lynch", "Anna"), 'phase 2, move 2: unknown ask "lynch"'),
        (with_move("Cas", "post"), 'unknown ask "post"'),
        (with_move("Kas", "hang", "Anna"), 'unknown player "Kas"; did you mean "Cas"?'),
        (with_move("Cas", "hang", 1), "unknown player 1"),
        (with_move("Cas", "couple", "Anna"), '"couple" takes 2, not 1'),
        (with_move("Cas", "shoot"), '"shoot" takes 1, not 0'),
        (SCRIPT | {"phases": [[{"do": "remove"}]]}, '"player" is missing'),
        (SCRIPT | {"phases": [[{"do": "end", "side": "mafia"}]]}, 'unknown side "mafia"'),
        (MAFIA | {"options": {"start": "noon"}}, '"start" takes night or day, not "noon"'),
        (MAFIA | {"options": {"parity": 1}}, '"parity" takes true or false, not 1'),
        (MAFIA | {"options": {"previous_first_victim": 1}}, "must be text"),
        (ONE_NIGHT | {"phases": [], "centre": ["wolf", "mason", "seer"]}, "impossible deck"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_gets_the_place_the_cause_and_status_2(run, content, message):
    status, out, error = run(content, "play", "--json")
    assert (status, out) == (2, "")
    assert message in error
    assert "game.json" in error


def test_a_missing_file_is_named(capsys):
    assert main(["play", "no-such-game.json"]) == 2
    assert "no-such-game.json: cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize(
    "cards", [[1, 1], [0, 1], [3, 4], ["1", "2"], [True, 2], [1.0, 2], [1], [1, 2, 3], ["Bolek", 1]]
)
def test_a_peek_at_anything_but_two_centre_cards_is_refused(run, cards):
    result = json.loads(run(ONE_NIGHT | {"phases": [[["Ala", "peek", *cards]]]}, "play", "--json")[1])
    assert (result["refused"], result["learned"]) == ([[1, "Ala", "peek"]], {})


def test_a_previous_first_victim_need_not_be_playing(run):
    script = MAFIA | {"options": {"previous_first_victim": "Nemo"}, "phases": [[["E", "kill", "A"]]]}
    assert json.loads(run(script, "play", "--json")[1])["deaths"] == [["A", "killed"]]


@pytest.fixture
def proof():
    dealt = core.Game(core.deal(core.Setup("one-night", 3, core.RULESETS["one-night"].suggest(3)), "ab" * 32))
    proof = core.proof(play_out(dealt, core.Lots("cd" * 32)), ["Ala", "Bolek", "Cela"])
    assert proof["commitment"] == core.commitment(dealt, proof["names"])
    return proof


def test_an_honest_deal_checks_out(run, proof):
    status, out, _ = run(proof, "verify", "--hash", proof["commitment"].upper())
    assert (status, "checks out" in out) == (0, True)


def test_any_change_to_a_deal_shows(run, proof):
    for change in (
        {"seed": "ac" * 32},
        {"names": proof["names"][::-1]},
        {"cards": sorted(proof["cards"])},
        {"setup": proof["setup"] | {"options": {"parity": True}}},
    ):
        assert run(proof | change, "verify")[0] == 1
    assert run(proof, "verify", "--hash", "0" * 64)[0] == 1
    assert run(SCRIPT, "verify")[0] == 2


def test_simulate_prints_counts_or_intervals(capsys):
    command = "simulate --ruleset mafia --roles mafioso=1,citizen=4 --option parity=true --option start=day --games 30"
    assert main([*command.split(), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["games"], list(printed["wins"]), sum(printed["wins"].values())) == (30, ["citizens", "mafia"], 30)
    main(command.split())
    assert "95% confidence interval" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "message"),
    [("--roles mafioso=3,citizen=2", "already won"), ("--bots wise", "unknown bots"), ("--seats 99", "5 to 40")],
)
def test_simulate_refuses_a_bad_setup(capsys, flags, message):
    assert main(["simulate", "--ruleset", "mafia", *flags.split()]) == 2
    assert message in capsys.readouterr().err


def test_the_script_in_the_manual_has_the_result_that_the_manual_prints(run):
    manual = (Path(core.__file__).parents[1] / "docs" / "scripts.md").read_text("utf-8")
    script, result = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    assert json.loads(run(script, "play", "--json")[1]) == json.loads(result)


def test_the_text_shows_posts_and_the_count_of_votes(run):
    day = [["A", "vote", "B"], ["B", "vote", "E"], ["C", "vote", "E"], ["D", "post"]]
    _, out, _ = run(MAFIA | {"options": {"start": "day"}, "phases": [day]})
    assert "  D: post\n  Votes: E 2, B 1.\n" in out


def test_an_optional_key_that_is_null_is_left_out(run):
    assert run(SCRIPT | {"seed": None, "options": None}) == run(SCRIPT)


def test_a_result_stays_on_one_line_whatever_the_names(run):
    name = "Bo\u2028b\x85"
    _, out, _ = run(SCRIPT | {"players": PLAYERS | {name: "villager"}}, "play", "--json")
    [line] = out.splitlines()
    assert name in json.loads(line)["winners"]


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ("--ruleset table --seats 5 --option trace_chance=.5 --option sounds=False", 0, "1 games"),
        ("--ruleset table --seats 5 --option trace_chance=nan", 2, "a number from 0 to 1"),
        ("--ruleset mafia --option start=" + "[" * 3000, 2, "takes night or day"),
        ("--ruleset one-night --roles wolf=1,villager=2", 2, "at least 6 cards"),
    ],
    ids=["a chance without its zero", "no number", "brackets", "no centre"],
)
def test_simulate_takes_its_flags_as_typed_or_says_what_is_wrong(capsys, flags, status, said):
    assert main(["simulate", "--games", "1", *flags.split()]) == status
    assert said in "".join(capsys.readouterr())
