"""How much the traces cost the wolves at each size of table: python -m benchmarks.table_balance

Every column of a size plays the same deals with the same lots, so a difference is measured game by game and has a
narrower margin than two separate runs would give. With --results, a second run resumes or adds more.
"""

import argparse
import json
import os
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

import matplotlib.pyplot as plt

from game_core import RULESETS, Game, Lots, Setup, deal
from game_core.lots import seed_from
from game_core.rulesets.table.bots import Reasoner
from game_core.rulesets.table.suggestions import suggested_chances
from game_core.simulation import play_out

PICTURE = Path(__file__).parent / "reports/table-balance.png"
SIZES = range(5, 21)
# Bots ignore the atmosphere, so it is not drawn.
ROOM = {"overheard": True, "fewest_noises": 0, "most_noises": 0}
SILENT = {"trace_chance": 0, "owl_chance": 0, "clink_chance": 0, "bubble_chance": 0}
COLUMNS = {
    "no traces": SILENT,
    "wolf 0.5": SILENT | {"trace_chance": 0.5},
    "wolf 0.5, owl 0.5": SILENT | {"trace_chance": 0.5, "owl_chance": 0.5},
}
# For the lobby. The clink and the bubble keep their chances.
CANDIDATES = [{"trace_chance": wolf, "owl_chance": owl} for wolf, owl in ((0.5, 1), (0.25, 0.5), (0.25, 1))]


def wolves_win(seats: int, chances: dict, bots: Reasoner, numbers: range) -> list[int]:
    setup = Setup("table", seats, RULESETS["table"].suggest(seats), ROOM | chances)
    lots = Lots(seed_from(1), seats)
    games = (Game(deal(setup, seed_from(lots.below(2**256, number)))) for number in numbers)
    played = (play_out(game, lots.about(number), bots) for game, number in zip(games, numbers, strict=True))
    return [int(game.state.ending.side == "wolves") for game in played]


class Sweep:
    def __init__(self, games: int, pool: ProcessPoolExecutor, results: Path | None) -> None:
        self.games, self.pool, self.results = games, pool, results
        self.kept = json.loads(results.read_text()) if results and results.exists() else {}

    def play(self, seats: int, chances: dict, *, fresh: bool = False, **ears: bool) -> list[int]:
        """The fresh deals are a second set of as many games."""
        last = self.games * (1 + fresh)
        key = json.dumps([seats, chances, ears])
        played = self.kept.setdefault(key, "")
        if len(played) < last:
            batches = [range(start, min(start + 50, last)) for start in range(len(played), last, 50)]
            work = [self.pool.submit(wolves_win, seats, chances, Reasoner(**ears), batch) for batch in batches]
            self.kept[key] += "".join(str(won) for batch in work for won in batch.result())
            if self.results:
                self.results.write_text(json.dumps(self.kept))
        return [int(won) for won in self.kept[key][last - self.games : last]]


def rate(wins: list[int]) -> float:
    return 100 * fmean(wins)


def margin(values: list[int]) -> float:
    return 196 * stdev(values) / sqrt(len(values))


def change(before: list[int], after: list[int]) -> str:
    differences = [one - other for one, other in zip(after, before, strict=True)]
    return f"{rate(differences):+.1f} ± {margin(differences):.1f}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def report_sizes(sweep: Sweep) -> None:
    heading("Players", *COLUMNS)
    for seats in SIZES:
        silent, *traced = (sweep.play(seats, chances) for chances in COLUMNS.values())
        row(seats, f"{rate(silent):.1f}%", *(f"{rate(wins):.1f}% ({change(silent, wins)})" for wins in traced))


def report_lobby(sweep: Sweep) -> None:
    """The best of three noisy figures flatters itself, so the lobby's choice is measured again on other deals."""

    def label(chances: dict) -> str:
        return "{trace_chance} / {owl_chance}".format(**chances)

    heading("Players", *map(label, CANDIDATES), "The lobby's", "On fresh deals")
    for seats in SIZES:
        gaps = [rate(sweep.play(seats, chances)) - rate(sweep.play(seats, SILENT)) for chances in CANDIDATES]
        again = (sweep.play(seats, chances, fresh=True) for chances in (SILENT, suggested_chances(seats)))
        row(seats, *(f"{gap:+.1f}" for gap in gaps), label(suggested_chances(seats)), change(*again))


def report_ears(sweep: Sweep) -> None:
    chances = COLUMNS["wolf 0.5, owl 0.5"]
    heading("Players", "Both sides hear", "The village is deaf", "The wolves are deaf")
    for seats in (6, 8, 10, 12):
        hearing = sweep.play(seats, chances)
        deaf = (sweep.play(seats, chances, **{side: False}) for side in ("village_hears", "wolves_hear"))
        row(seats, f"{rate(hearing):.1f}%", *(change(hearing, wins) for wins in deaf))


def plot(sweep: Sweep) -> None:
    figure, panel = plt.subplots(figsize=(9, 4.5), layout="constrained")
    curves = {name: [sweep.play(seats, chances) for seats in SIZES] for name, chances in COLUMNS.items()}
    curves["the lobby's chances"] = [sweep.play(seats, suggested_chances(seats)) for seats in SIZES]
    for (name, curve), colour in zip(curves.items(), ("#26222e", "#c23b3b", "#2c6ac4", "#c98a1b"), strict=True):
        rates, margins = [rate(wins) for wins in curve], [margin(wins) for wins in curve]
        panel.errorbar(SIZES, rates, margins, label=name, color=colour, marker="o", markersize=4, capsize=2)
    panel.set(xlabel="players, with the suggested deck", ylabel="games won by the wolves (%)", xticks=list(SIZES))
    panel.set_ylim(0, 70)
    panel.grid(alpha=0.25)
    panel.legend(ncols=4, loc="lower center", frameon=False)
    figure.savefig(PICTURE, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--results", type=Path, help="a file in which to keep the games, until the bots change")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.workers) as pool:
        sweep = Sweep(arguments.games, pool, arguments.results)
        report_ears(sweep)
        report_sizes(sweep)
        report_lobby(sweep)
        plot(sweep)


if __name__ == "__main__":
    main()
