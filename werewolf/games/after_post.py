"""The steps that a game writes with a post in its public threads. Each is a `forum.policy.AfterPost`."""

from collections.abc import Sequence
from dataclasses import dataclass

from forum import actions as forum
from forum.models import Post
from game_core import Record
from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.games.models import Player
from werewolf.games.results import progress
from werewolf.games.signup import signups
from werewolf.games.threads import rooms


@dataclass(frozen=True)
class EnterSignup:
    """Changes the sign-up list as the post asks."""

    context: GameContext
    user: User
    wish: str

    def run(self, post: Post) -> None:
        signups.enter_signup_post(self.context, self.user, post, self.wish)


@dataclass(frozen=True)
class RecordPublicPost:
    """Writes to the game's log that a player has posted, or has voted. A deciding vote closes the day."""

    context: GameContext
    records: Sequence[Record]

    def run(self, post: Post) -> None:
        self.context.append(self.records, post=post)
        progress.close_if_answered(self.context)


@dataclass(frozen=True)
class EndFarewell:
    """Moves a dead player out of the game, once the one farewell is written."""

    context: GameContext
    player: Player

    def run(self, post: Post) -> None:
        rooms.move_to(self.player, Player.Stage.GONE)
        rooms.follow_seats(self.context)


@dataclass(frozen=True)
class FollowThread:
    """Makes an outsider who posts a bookmark follow the thread."""

    user: User

    def run(self, post: Post) -> None:
        forum.follow(self.user, post.thread)
