"""Accepts or declines an invitation to lead. It takes consent, since a leader can no longer play."""

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.policy import NotAllowed
from moderation.rights import may_lead
from werewolf.accounts.models import User
from werewolf.desk.models import Invitation
from werewolf.desk.rulings import log_ruling, tell_everyone
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Signup
from werewolf.games.threads import rooms


def check_may_lead(context: GameContext, user: User) -> None:
    if context.is_led_by(user):
        raise NotAllowed(_("{name} leads this game already.").format(name=user.username))
    if any(player.persona.account_id == user.pk for player in context.players):
        raise NotAllowed(_("Someone who has had a seat in this game cannot lead it."))
    if not may_lead(user):
        raise NotAllowed(_("On this site only people chosen by the administrator may lead a game."))


@transaction.atomic
def accept(game_id: str, user: User) -> None:
    context = lock_game(game_id)
    game = context.game
    if game.is_over or not game.invitations.filter(account=user).delete()[0]:
        raise NotAllowed(_("This invitation is no longer valid."))
    check_may_lead(context, user)
    game.leaders.add(user)
    game.signups.filter(account=user).update(wish=Signup.Wish.LEAVE)
    game.watchers.filter(account=user).update(is_spectator=False)
    rooms.follow_people(context)
    with translation.override(game.language):
        news = _("From now on {name} also leads this game, and can read what a leader can.").format(name=user.username)
    log_ruling(context, forum.own_persona(user), "co_leader", news)
    tell_everyone(context, news, "")


def decline(game_id: str, user: User) -> None:
    Invitation.objects.filter(game=game_id, account=user).delete()
