"""Turns records into JSON and back. A stored name never changes its meaning: a new shape gets a new version."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from game_core import asks, carrying, events
from game_core.records import AudienceGroup, Event, Record
from game_core.rulesets import RULESETS
from game_core.withdrawing import AnswerWithdrawn

SHARED_EVENTS: tuple[type[Event], ...] = (
    asks.Answered,
    asks.AnswerVoided,
    asks.Asked,
    asks.AskWithdrawn,
    asks.OrderLeft,
    asks.Posted,
    carrying.AnswerLapsed,
    events.CentreDealt,
    events.Died,
    events.GameBegan,
    events.GameEnded,
    events.Learned,
    events.Missed,
    events.MissStruck,
    events.NobodyDied,
    events.PhaseBegan,
    events.Promoted,
    events.Reason,
    events.Reopened,
    events.Replaced,
    events.ResultPublished,
    events.Retracted,
    events.RoleDealt,
    events.RoomOpened,
    events.SeedDrawn,
    events.StepClosed,
    events.StepOpened,
    events.VotesCounted,
    AnswerWithdrawn,
)
EVENTS = {kind.name: kind for kind in SHARED_EVENTS + tuple(own for rules in RULESETS.values() for own in rules.events)}


def encode(record: Record) -> dict[str, Any]:
    stored = {"event": record.event.name, "audience": _plain(record.audience), "data": _plain(record.event)}
    return stored | {"correction": True} if record.correction else stored


def decode(stored: Mapping[str, Any]) -> Record:
    audience = stored["audience"]
    return Record(
        EVENT_READERS[stored["event"]](stored["data"]),
        AudienceGroup(audience) if isinstance(audience, str) else tuple(audience),
        stored.get("correction", False),
    )


def _plain(value: Any) -> Any:
    """Turn a value into JSON.

    Fields that have their default are left out, so a default is part of the stored format.
    """
    if is_dataclass(value):
        parts = [(part, getattr(value, part.name)) for part in fields(value)]
        return {part.name: _plain(held) for part, held in parts if part.default is MISSING or held != part.default}
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if isinstance(value, Mapping):
        return dict(value)
    return value.value if isinstance(value, Enum) else value


def _reader(kind: Any) -> Callable[[Any], Any]:
    """How to get a value of this annotated type back from JSON."""
    arguments = get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        readers = {part.name: _reader(hints[part.name]) for part in fields(kind)}
        return lambda data: kind(**{name: readers[name](value) for name, value in data.items()})
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind
    if get_origin(kind) is tuple:
        if arguments[-1] is not ...:
            items = [_reader(each) for each in arguments]
            return lambda data: tuple(read(value) for read, value in zip(items, data, strict=True))
        item = _reader(arguments[0])
        if item is _as_it_is:
            return tuple
        return lambda data: tuple(map(item, data))
    if isinstance(kind, UnionType) and arguments[1:] == (NoneType,):
        present = _reader(arguments[0])
        return lambda data: None if data is None else present(data)
    return _as_it_is


def _as_it_is(value: Any) -> Any:
    return value


EVENT_READERS = {name: _reader(kind) for name, kind in EVENTS.items()}
