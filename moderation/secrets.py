"""All that moderation may ask of games. `MODERATION_SECRETS` names the class that answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, cast

from django.conf import settings
from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from forum.models import Thread
    from forum.users import User


@dataclass(frozen=True)
class RunningGame:
    """A game that has not ended. However it ends, `cards.unseal(key)` must be called then."""

    key: str
    title: str
    anonymous: bool = False


class Secrets(Protocol):
    def game_of(self, thread: Thread) -> RunningGame | None:
        """The game that this thread belongs to. It counts as secret if it is on no board or the game is anonymous."""

    def games_of(self, user: User) -> Sequence[RunningGame]:
        """The games in which this account has or had a seat: living, dead or replaced."""

    def games_led_by(self, user: User) -> Sequence[RunningGame]: ...

    def running_games(self) -> Sequence[RunningGame]: ...

    def scopes(self) -> Sequence[tuple[str, str]]:
        """The key and the name of each board or series that a red card can be limited to."""

    def is_open_signup(self, thread: Thread) -> bool:
        """Whether this is the thread of a game that is open for sign-up."""

    def was_called_off(self, thread: Thread) -> bool:
        """Whether this is the thread of a game that was cancelled before the deal."""

    def call_off(self, thread: Thread, reason: str) -> None:
        """Cancels the game whose sign-up this is. Refuses if that has closed."""

    def signups_of(self, user: User) -> Sequence[Thread]:
        """The threads of this account's undealt games that only removed spammers lead. It locks those games."""

    def open_secrets(self, user: User, key: str) -> None:
        """Bars this moderator from ever joining the game, before he reads its secrets. Refuses if he plays."""


def secrets() -> Secrets:
    return cast(Secrets, import_string(settings.MODERATION_SECRETS)())
