"""Takes a leader's ruling on what the rules leave to him."""

from collections.abc import Sequence

from game_core.log import GameLog
from game_core.move_writer import MoveWriter
from game_core.records import Record


def rule(game: GameLog, kind: str, seats: Sequence[int], key: str = "") -> list[Record]:
    """Return the records of a ruling, or raise a `Refusal`. The kinds are the ruleset's; `key` is an id, never text."""
    writer = MoveWriter(game)
    writer.require_running()
    writer.rules.rule(writer, kind, tuple(seats), key)
    return writer.written
