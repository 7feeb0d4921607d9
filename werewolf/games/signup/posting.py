"""Who may write in the sign-up thread while its game runs. It must not become a second game thread."""

from datetime import datetime

from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from werewolf.accounts.models import User
from werewolf.games.conduct import house_rules
from werewolf.games.context import GameContext
from werewolf.games.models import Game, Player


def check_may_post(context: GameContext, user: User, moment: datetime) -> None:
    game = context.game
    if context.is_led_by(user):
        return
    if game.is_live and game.is_anonymous:
        # For everyone alike: if only the dead were refused, a post would show who is not among them.
        raise NotAllowed(_("While an anonymous game runs, only its leaders post here. Use the buttons."))
    player = context.player_of(user) if game.is_live else None
    if player is None:
        house_rules.check_night_ban(user, moment)
    if game.is_live and _may_not_tell(context, user):
        raise NotAllowed(_("You know secrets of this game, so you cannot post here until it ends."))
    if player and game.status == Game.Status.RUNNING and (reason := house_rules.why_silent(context, player, moment)):
        raise NotAllowed(reason)


def _may_not_tell(context: GameContext, user: User) -> bool:
    """Whether he is dead, was replaced, or watches with all roles shown."""
    is_out = any(each.persona.account_id == user.pk and each.stage != Player.Stage.ALIVE for each in context.players)
    return is_out or context.game.watchers.filter(account=user, is_spectator=True, knows_secrets=True).exists()
