"""Holds a game's records and the state that is folded from them."""

from collections.abc import Iterable

from game_core.records import AudienceGroup, Entry, Record
from game_core.state import State


class GameLog:
    """Holds a log and its state, and can be cached: no move changes it. `state` has every secret: pages use `view`."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.records: list[Record] = []
        self.state = State()
        for record in records:
            self.append(record)

    def extended(self, records: Iterable[Record] = ()) -> "GameLog":
        """Return a new game with these records added; only they are folded."""
        game = GameLog()
        game.records, game.state = self.records.copy(), self.state.copy()
        for record in records:
            game.append(record)
        return game

    def append(self, record: Record) -> None:
        """Add in place, to a game that nobody else holds."""
        state = self.state
        record.event.apply(state)
        public = record.audience is AudienceGroup.EVERYONE
        state.entries.append(Entry(record.event, state.phase.number, public, record.correction, len(self.records)))
        self.records.append(record)
