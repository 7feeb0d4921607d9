import asyncio
from datetime import UTC, datetime

import pytest
from channels.layers import channel_layers

from tests.site.table.evening import Evening
from werewolf.table import consumer


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(datetime(2027, 3, 6, 20, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def evening(db, clock, monkeypatch):
    """A table that is played through its pages alone."""
    return Evening(clock, monkeypatch)


@pytest.fixture
def live_evening(transactional_db, clock, monkeypatch):
    """A table whose phones can open sockets, which read the database from another thread."""
    monkeypatch.setattr(consumer, "WITHIN_SECONDS", 0)  # These phones ping as fast as they can.
    channel_layers.backends.clear()
    evening = Evening(clock, monkeypatch, asyncio.new_event_loop())
    yield evening
    evening.close_sockets()
    evening.loop.close()
