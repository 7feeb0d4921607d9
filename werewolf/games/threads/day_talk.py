"""Closes the rooms of a composed game by day, where its options say so."""

from django.utils.translation import gettext as _

from forum.models import Thread
from game_core.rulesets.composed import may_write
from werewolf.games.context import GameContext
from werewolf.games.models import Player


def why_room_is_closed(context: GameContext, player: Player | None, thread: Thread) -> str:
    """Says why this player cannot write in this room now; "" if he can."""
    if player is None or not context.is_composed:
        return ""
    seen = context.view(player.seat)
    closed = [room for room in seen.rooms if not may_write(seen, room)]
    if closed and context.game.rooms.filter(thread=thread, key__in=closed).exists():
        return _("You can only post in this room at night.")
    return ""
