"""How the suggested decks were chosen: `uv run python benchmarks/suggested_decks.py RULESET [GAMES [SEATS...]]`.

Bots do not talk, so an even chance for them is no even chance for people. The yardstick is therefore the deck that a
community has played for years: a good deck gives the village's bots the chance that they have there.
"""

import sys
from collections.abc import Iterator
from itertools import combinations

from game_core import RULESETS, Setup, SetupError, simulate
from game_core.rulesets.one_night import SMALLEST_DECK
from game_core.setup import deck_of

Candidates = Iterator[tuple[str, tuple[str, ...]]]


def weerwolven(seats: int) -> Candidates:
    suggested = RULESETS["weerwolven"].suggest(seats)
    special = tuple(role for role in suggested if role not in ("wolf", "villager"))
    for wolves in range(max(1, suggested.count("wolf") - 1), suggested.count("wolf") + 2):
        yield f"wolf={wolves}", special + deck_of(wolf=wolves, villager=seats - wolves - len(special))


def mafia(seats: int) -> Candidates:
    mafiosi = (seats - 1) // 4
    for abilities in ((), ("investigator",), ("investigator", "protector")):
        yield (
            "+".join(abilities) or "no abilities",
            abilities + deck_of(mafioso=mafiosi, citizen=seats - mafiosi - len(abilities)),
        )


def one_night(seats: int) -> Candidates:
    for extra in sorted(set(combinations(("drunk", "hunter", "mason", "mason", "minion", "tanner"), seats - 3))):
        yield "+".join(extra) or "smallest", SMALLEST_DECK + extra


def main(ruleset: str, games: str = "400", *sizes: str) -> None:
    rules = RULESETS[ruleset]
    candidates = {"weerwolven": weerwolven, "mafia": mafia, "one-night": one_night}[ruleset]

    def village_chance(seats: int, deck: tuple[str, ...], games: int) -> float:
        return simulate(Setup(ruleset, seats, deck), games=games).share(rules.sides[0])

    yardstick = village_chance(rules.default_seats, rules.suggest(rules.default_seats), 4 * int(games))
    print(f"yardstick, {rules.default_seats} seats: {yardstick:.0%}; * marks the suggestion", flush=True)
    for seats in map(int, sizes) if sizes else range(rules.min_seats, rules.max_seats + 1):
        cells = []
        for label, deck in candidates(seats):
            try:
                chance = village_chance(seats, deck, int(games))
            except SetupError:
                continue
            cells.append(f"{label} {chance:.0%}{'*' * (sorted(deck) == sorted(rules.suggest(seats)))}")
        print(seats, *cells, sep="  ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
