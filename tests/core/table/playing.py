"""Table games written as scripts, so that a test reads like the game."""

from game_core.scripts.playing import ScriptRun
from game_core.scripts.reading import read_script


def play(*phases, villagers=0, seed=0, options=None, **players):
    players |= {f"V{number}": "villager" for number in range(1, villagers + 1)}
    moves = [[move.split() for move in phase] for phase in phases]
    script = {"ruleset": "table", "seed": seed, "options": options or {}, "players": players, "phases": moves}
    return ScriptRun(read_script(script))
