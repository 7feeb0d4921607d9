"""A thread's `keeper` says which game it belongs to, and as what."""

from enum import StrEnum
from typing import NamedTuple

from forum.models import Thread


class Part(StrEnum):
    SIGNUP = "signup"
    SQUARE = "square"  # The game thread.
    SEAT = "seat"  # A seat's private thread with the leaders.
    ROOM = "room"


class Keeper(NamedTuple):
    game_id: str
    part: Part

    def __str__(self) -> str:
        return f"game:{self.game_id}:{self.part}"


def keeper_of(thread: Thread) -> Keeper | None:
    match thread.keeper.split(":"):
        case ["game", game_id, part]:
            return Keeper(game_id, Part(part))
    return None
