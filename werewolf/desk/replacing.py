"""Gives a seat to another player, with its role, its rooms and all that it knows."""

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from forum import actions as forum
from forum.models import Persona, Thread
from forum.policy import NotAllowed
from game_core import Pace
from werewolf.accounts.models import User
from werewolf.desk.rulings import tell_everyone, tell_outsider
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.dealing import seating
from werewolf.games.models import Player, Signup
from werewolf.games.results import private_results
from werewolf.games.signup import signups
from werewolf.games.threads import rooms


def check_replacement(context: GameContext, leaver: Player, user: User) -> None:
    game_core.replace(context.log, leaver.seat)
    if context.game.started_at and not clock.takes_answers(context) and context.view().step.pace is not Pace.GAP:
        raise NotAllowed(
            _("The deadline has passed, so a newcomer could not answer. First give more time, or close the phase.")
        )
    if not user.is_active:
        raise NotAllowed(_("That account has been closed."))
    signups.check_may_play(context, user)


def replace_player(context: GameContext, leaver: Player, user: User, leader: Persona, reason: str) -> None:
    """Gives a player's seat to someone else. Call it for a locked game, in the game's language."""
    game, leavers_account = context.game, context.accounts.get(leaver.seat)
    newcomer = _hand_over(context, leaver, user)
    if game.started_at:
        context.append(game_core.replace(context.log, leaver.seat), leader=leader, reason=reason)
    else:
        # The fingerprint is posted with the opening story, and covers those who sit there then.
        game.dealt_names, game.commitment = context.names, game_core.commitment(context.log, context.names)
        game.save(update_fields=["dealt_names", "commitment"])
    news = _("{newcomer} replaces {name}.").format(newcomer=newcomer.persona.name, name=leaver.persona.name)
    tell_everyone(context, news, reason)
    private_results.send_roles(context, [newcomer])
    with translation.override(user.language):
        text = _("You take over from {name}. [url={address}]Catch up on everything your role knows.[/url]")
        address = reverse("games:seat", args=[game.pk])
        private_results.notice(context, newcomer, text.format(name=leaver.persona.name, address=address))
    if leavers_account:
        game.signups.filter(account=leavers_account).update(wish=Signup.Wish.LEAVE)
        tell_outsider(context, leavers_account, gettext_lazy("You have been replaced in this game."), reason)


def _hand_over(context: GameContext, leaver: Player, user: User) -> Player:
    """Seats the newcomer, with a thread of his own: the old one holds the leaver's excuses, cards and language."""
    [persona], stage = seating.personas_for(context, [user]), leaver.stage
    rooms.move_to(leaver, Player.Stage.REPLACED)
    leaver.unresolved_messages.update(is_handled=True)
    forum.set_members(leaver.thread, context.leaders)
    thread = forum.create_thread(Thread.Kind.ROOM, seating.seat_title(context, persona), owner=leaver.thread.owner)
    Player.objects.create(game=context.game, seat=leaver.seat, persona=persona, thread=thread, stage=stage)
    rooms.follow_people(context)
    return context.seated[leaver.seat]
