"""Lets bots play games, to see how a setup is balanced."""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import sqrt

from game_core.dealing import check_setup, deal
from game_core.log import GameLog
from game_core.lots import Lots, seed_from
from game_core.move_writer import MoveWriter
from game_core.ruleset import Bot, Choice
from game_core.rulesets import rules_for
from game_core.setup import Setup
from game_core.views import View

NOBODY = "nobody"
BATCH = 100
LONGEST_GAME = 500  # phases; bots that never kill anyone would play for ever
Z_95 = 1.96


@dataclass(frozen=True)
class Odds:
    games: int
    wins: dict[str, int]  # by side, and "nobody" if that happened; sides can win together

    def share(self, side: str) -> float:
        return self.wins.get(side, 0) / self.games

    def interval(self, side: str) -> tuple[float, float]:
        """Return Wilson's 95% interval, which also holds for a side that always or never won."""
        share, spread = self.share(side), Z_95**2 / self.games
        middle = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return max(0, middle - half), min(1, middle + half)

    def margin(self, side: str) -> float:
        low, high = self.interval(side)
        return (high - low) / 2


def bot_choices(view: View, lots: Lots, bots: str | Bot = "simple") -> list[Choice]:
    """What a bot in this seat answers now. Give all of a game's bots the same lots, and each a fresh view."""
    bot = rules_for(view.setup).bots[bots] if isinstance(bots, str) else bots
    return list(bot(view, lots.about(view.step.serial)))


def play_out(game: GameLog, lots: Lots, bots: str | Bot = "simple") -> GameLog:
    """The game after bots have played it to its end."""
    writer = MoveWriter(game)
    state, records = writer.state, writer.game.records
    views = [View(viewer=seat) for seat in range(state.setup.seats)]
    read = [0] * len(views)
    while not state.ended and state.phase.number <= LONGEST_GAME:
        for seat in sorted({seat for ask in state.asked.values() for seat in ask.seats}):
            if not state.asked:  # an answer has ended the step
                break
            views[seat].catch_up(writer.game, read[seat])
            read[seat] = len(records)
            for choice in bot_choices(views[seat], lots, bots):
                writer.answer(seat, choice.ask, choice.targets)
        if not state.ended:
            writer.close_step()
    return writer.game


def _play_batch(setup: Setup, seed: int, bots: str | Bot, numbers: range) -> Counter[str]:
    """Play these games and count the wins. A game's lots depend on its number alone, not on the process."""
    seeds = Lots(seed_from(seed))
    wins: Counter[str] = Counter()
    for number in numbers:
        game = GameLog(deal(setup, seed_from(seeds.below(2**256, "game", number))))
        state = play_out(game, seeds.about("bots", number), bots).state
        wins.update(sorted(rules_for(setup).winning_sides(state)) or [NOBODY])
    return wins


def simulate(
    setup: Setup,
    *,
    games: int = 1000,
    seed: int = 0,
    bots: str | Bot = "simple",
    workers: int = 1,
    progress: Callable[[int], None] = lambda played: None,
) -> Odds:
    """Let bots play a setup many times, and count each side's wins.

    With one worker it runs in this process. The result does not depend on their number.
    """
    check_setup(setup)
    batches = [range(start, min(start + BATCH, games)) for start in range(0, games, BATCH)]
    play = partial(_play_batch, setup, seed, bots)
    if workers == 1 or len(batches) == 1:
        wins = _add_up(map(play, batches), games, progress)
    else:
        pool = ProcessPoolExecutor(min(workers, len(batches)))
        try:
            wins = _add_up(pool.map(play, batches), games, progress)
        finally:
            pool.shutdown(cancel_futures=True)
    return Odds(games, {side: wins[side] for side in rules_for(setup).sides_in(setup)} | dict(wins))


def _add_up(batches: Iterable[Counter[str]], games: int, progress: Callable[[int], None]) -> Counter[str]:
    wins: Counter[str] = Counter()
    for done, batch in enumerate(batches, 1):
        wins += batch
        progress(min(done * BATCH, games))
    return wins
