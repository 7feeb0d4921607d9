"""Measures the engine of composed games. Run by itself: uv run python -m benchmarks.composed"""

import time
from collections.abc import Callable
from random import Random
from statistics import median

from game_core import RULESETS, GameLog, Setup, answer, close_step, deal, simulate, view
from game_core.lots import seed_from

SEATS = 40
MOVERS = ("bus_driver", "roleblocker", "jailkeeper", "alien", "rolestopper", "redirector")


def figures(games: int) -> dict[str, float]:
    """Returns composed games simulated for each game of Mafia, and the time of the slowest of ten nights of movers."""

    def simulating(ruleset: str) -> float:
        return _cpu_seconds(lambda: simulate(Setup(ruleset, 12, RULESETS[ruleset].suggest(12)), games=games // 5))

    return {
        "composed_vs_mafia": median(simulating("mafia") / simulating("composed") for _round in range(5)),
        "mover_night_ms": 1000 * max(_close_night_of_movers(seed) for seed in range(10)),
    }


def _close_night_of_movers(seed: int) -> float:
    """Times the close of a night in which every seat has sent a mover's action at random."""
    deck = tuple(f"{'mafia' if seat < 8 else 'town'} {MOVERS[seat % len(MOVERS)]}" for seat in range(SEATS))
    game, chance = GameLog(deal(Setup("composed", SEATS, deck, {"start": "night"}), seed_from(seed))), Random(seed)
    for seat in range(SEATS):
        for ask in view(game, seat).asks:
            targets = chance.sample([each for each in ask.targets if each != seat], ask.count)
            game = game.extended(answer(game, seat, ask.id, targets, step=game.state.step.serial))
    return median(_cpu_seconds(lambda: close_step(game)) for _round in range(3))


def _cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    print(figures(1000))
