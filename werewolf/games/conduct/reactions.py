"""Who may react to posts in a game. A reaction is a signal, so it is held to the rules for talking."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from forum.models import Persona, Post, Thread
from forum.policy import NotAllowed
from werewolf.accounts.models import User
from werewolf.games.conduct import house_rules
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Player
from werewolf.games.threads.owners import ThreadKind, owner_of


def check_reaction(user: User, post: Post) -> Persona | None:
    """Refuses a reaction, or returns the name under which a player gives it."""
    owner, now = owner_of(post.thread), timezone.now()
    context = lock_game(owner.game_id) if owner else None
    if owner is None or context is None or context.game.is_over:
        if post.thread.kind == Thread.Kind.TOPIC:
            house_rules.check_night_ban(user, now)
        return None
    player = context.player_of(user)
    if reason := why_no_reactions(context, owner.kind, player, now):
        raise NotAllowed(reason)
    return player.persona if player else None


def why_no_reactions(context: GameContext, kind: ThreadKind, player: Player | None, moment: datetime) -> str:
    """Why this reader cannot react in a thread of a game that has not ended; "" if they can."""
    if kind is not ThreadKind.GAME or not context.game.allows_reactions:
        return _("Reactions are off here until the game has ended.")
    if player is None or player.stage != Player.Stage.ALIVE or not context.view().phase.is_day:
        return _("Only living players can react, and only by day.")
    return house_rules.why_silent(context, player, moment)
