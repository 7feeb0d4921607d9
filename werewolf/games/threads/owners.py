"""A thread's `owner` says which game it belongs to, and as what."""

from enum import StrEnum
from typing import NamedTuple

from forum.models import Thread


class ThreadKind(StrEnum):
    SIGNUP = "signup"
    GAME = "square"  # Stored under this name.
    SEAT = "seat"  # A seat's private thread with the leaders.
    ROOM = "room"


class ThreadOwner(NamedTuple):
    game_id: str
    kind: ThreadKind

    def __str__(self) -> str:
        return f"game:{self.game_id}:{self.kind}"


def owner_of(thread: Thread) -> ThreadOwner | None:
    match thread.owner.split(":"):
        case ["game", game_id, kind]:
            return ThreadOwner(game_id, ThreadKind(kind))
    return None
