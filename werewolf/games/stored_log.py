"""The stored log, folded once in each process and then only extended."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from django.db.models import QuerySet

import game_core
from forum.sql import prepared
from game_core import Record, View, Viewer
from werewolf.games.models import Game, LogEntry

GAMES_KEPT = 100


@dataclass(frozen=True)
class History:
    """A log up to one entry. Entry ids are random, so `head` names it exactly, even after a rollback."""

    head: str = ""
    log: game_core.GameLog = field(default_factory=game_core.GameLog)
    post_ids: tuple[str | None, ...] = ()  # By position: the post that caused or announced each record.
    _views: dict[Viewer, View] = field(default_factory=dict)

    def view(self, viewer: Viewer) -> View:
        """Returns a viewer's view, which is shared between requests: read it, never change it."""
        if viewer not in self._views:
            self._views[viewer] = game_core.view(self.log, viewer)
        return self._views[viewer]

    def extended(self, head: str, records: Sequence[Record], post_ids: Sequence[str | None]) -> "History":
        return History(head, self.log.extended(records), (*self.post_ids, *post_ids))


_kept: OrderedDict[str, History] = OrderedDict()
_keeping = Lock()


def history_of(game: Game) -> History:
    known = _kept.get(game.pk, History())
    if known.head == game.log_head:
        return known
    history = _read(game, known) or _read(game, History()) or History()
    keep(game, history)
    return history


def keep(game: Game, history: History) -> None:
    with _keeping:
        _kept[game.pk] = history
        _kept.move_to_end(game.pk)
        if len(_kept) > GAMES_KEPT:
            _kept.popitem(last=False)


def _read(game: Game, known: History) -> History | None:
    """Reads on from `known` to the head that this copy of the game names; None if it does not lead there."""
    rows = _entries(game.pk, len(known.post_ids) - 1)
    ids = [row[0] for row in rows]
    if game.log_head not in ids or (known.head and ids[0] != known.head):
        return None
    rows = rows[bool(known.head) : ids.index(game.log_head) + 1]
    return known.extended(game.log_head, [game_core.decode(row[1]) for row in rows], [row[2] for row in rows])


@prepared
def _entries(game_id: str, first: int) -> QuerySet[LogEntry, tuple[str, Any, str | None]]:
    return LogEntry.objects.filter(game=game_id, position__gte=first).values_list("id", "record", "post")
