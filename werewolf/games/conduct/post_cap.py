"""The cap on a player's posts in one phase. It never stops a vote, and is lifted near the deadline."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from forum.models import Post
from forum.policy import NotAllowed
from forum.times import local_time
from game_core import Answered, Record
from werewolf.games.context import GameContext
from werewolf.games.models import Game, Player


def check(context: GameContext, player: Player, records: Sequence[Record], moment: datetime) -> None:
    """Refuses a post over the cap, unless the records that it brings change the player's vote."""
    if _posts_left(context, player, moment) == 0 and not _changes_vote(context, player, records):
        raise NotAllowed(_used_up(context))


def describe(context: GameContext, player: Player, moment: datetime) -> str:
    """Says how many posts the player has left; "" while no cap holds."""
    left = _posts_left(context, player, moment)
    if left is None:
        return ""
    if left == 0:
        return _used_up(context)
    return _("Posts left in this phase: {left} of {limit}.").format(left=left, limit=context.house.post_cap)


def _posts_left(context: GameContext, player: Player, moment: datetime) -> int | None:
    cap = context.house.post_cap
    if cap is None or player.stage != Player.Stage.ALIVE:
        return None
    if (lifted_at := _lifted_at(context)) and moment >= lifted_at:
        return None
    thread = context.game_thread  # Each phase is a section of it.
    return max(0, cap - Post.objects.filter(thread=thread, author=player.persona, section=len(thread.sections)).count())


def _lifted_at(context: GameContext) -> datetime | None:
    game = context.game
    if game.deadline is None or game.clock == Game.Clock.PAUSED:
        return None
    return game.deadline - timedelta(minutes=context.house.cap_lifted_minutes)


def _changes_vote(context: GameContext, player: Player, records: Sequence[Record]) -> bool:
    standing = {ask.id: ask.answer for ask in context.view(player.seat).asks}
    for answer in (record.event for record in records if isinstance(record.event, Answered)):
        taken_back = context.rules.takes_back.get(answer.ask)
        if standing.get(taken_back) if taken_back else answer not in standing.values():
            return True
    return False


def _used_up(context: GameContext) -> str:
    text = _("You have no posts left in this phase. You can still cast or change your vote.")
    if lifted_at := _lifted_at(context):
        text += " " + _("You can post freely from {time}.").format(time=local_time(lifted_at))
    return text
