"""A table with its guests and its game, and the one way to change it: locked, saved, and announced to the phones."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core import PUBLIC, GameLog, Record, View, decode, encode, view
from werewolf.table.models import Guest, Table

logger = logging.getLogger(__name__)


@lru_cache(maxsize=16)
def _folded(log: str) -> GameLog:
    """Fold a stored log, cached because every phone reads each new log at once."""
    return GameLog(decode(json.loads(line)) for line in log.splitlines())


class TableContext:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.guests = list(table.guests.all())
        self.game = _folded(table.log) if table.log else None
        # Set by a change that only some may notice.
        self.only_for: list[Guest] | None = None

    @property
    def host(self) -> Guest | None:
        return next((guest for guest in self.guests if guest.is_host), None)

    @property
    def circle(self) -> list[Guest]:
        """The seated guests, clockwise."""
        return sorted((guest for guest in self.guests if guest.place is not None), key=lambda guest: guest.place or 0)

    @property
    def players(self) -> dict[int, Guest]:
        return {guest.seat: guest for guest in self.guests if guest.seat is not None}

    @property
    def running_game(self) -> GameLog:
        if self.game is None or self.game.state.ended:
            raise NotAllowed(_("No game is running."))
        return self.game

    def guest(self, guest_id: str) -> Guest:
        for guest in self.guests:
            if guest.id == guest_id:
                return guest
        raise NotAllowed(_("That guest is no longer at the table."))

    def names_in(self, phase: int) -> dict[int, str]:
        """Return who played each seat in a phase. One that changed hands in it counts as the newcomer's."""
        former = {seat: name for seat, until, name in reversed(self.table.former_players) if phase < until}
        return {seat: guest.name for seat, guest in self.players.items()} | former

    def view_of(self, guest: Guest) -> View | None:
        return view(self.game, PUBLIC if guest.seat is None else guest.seat) if self.game else None

    def write(self, records: Iterable[Record]) -> GameLog:
        records = list(records)
        self.game = (self.game or GameLog()).extended(records)
        self.table.log += "".join(json.dumps(encode(record), separators=(",", ":")) + "\n" for record in records)
        return self.game


@contextmanager
def changing(table_id: str) -> Iterator[TableContext]:
    """Lock a table for a block, and save what it does to the table and its listed guests, unless it raises."""
    with transaction.atomic():
        table = Table.objects.select_for_update().filter(id=table_id).first()
        if table is None:
            raise NotAllowed(_("This table has closed."))
        context = TableContext(table)
        before = {guest.id: _columns(guest) for guest in context.guests}
        yield context
        for guest in context.guests:
            was = before.pop(guest.id, None)
            if was is None:
                guest.save()
            elif changed := [name for name, value in _columns(guest).items() if value != was[name]]:
                guest.save(update_fields=changed)
        Guest.objects.filter(id__in=before).delete()
        if context.only_for is None:
            table.revision += 1
        table.save()
        if context.only_for != []:
            transaction.on_commit(lambda: notify_sockets(table_id, context.only_for))


def _columns(guest: Guest) -> dict[str, object]:
    return {field.attname: getattr(guest, field.attname) for field in Guest._meta.concrete_fields}


def group_of(table_id: str) -> str:
    return f"table.{table_id}"


def notify_sockets(table_id: str, only_for: list[Guest] | None = None) -> None:
    """Tell the table's sockets that something changed, but not what. Each then reads its own guest's view."""
    message = {"type": "table.changed", "only_for": None if only_for is None else [guest.id for guest in only_for]}
    layer = get_channel_layer()
    assert layer is not None
    try:
        async_to_sync(layer.group_send)(group_of(table_id), message)
    except Exception:
        # The change is saved, and each phone's next heartbeat finds it.
        logger.exception("Could not reach a table's phones")
