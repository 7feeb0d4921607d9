"""A seat changes hands. Its role, its thread and its rooms go with it."""

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from forum.models import Persona, Thread
from forum.policy import Refusal
from werewolf.accounts.models import User
from werewolf.desk.rulings import tell_everyone, tell_outsider
from werewolf.games import dealing, rooms, signups, telling
from werewolf.games.models import Player, Signup
from werewolf.games.village import Village


def check_replacement(village: Village, leaver: Player, user: User) -> None:
    game_core.replace(village.log, leaver.seat)
    if not user.is_active:
        raise Refusal(_("That account has been closed."))
    signups.check_may_play(village, user)


def replace_player(village: Village, leaver: Player, user: User, leader: Persona, reason: str) -> None:
    """For a locked game, in its language."""
    game, leavers_account = village.game, village.accounts.get(leaver.seat)
    newcomer = _hand_over(village, leaver, user)
    if game.started_at:
        village.append(game_core.replace(village.log, leaver.seat), leader=leader, reason=reason)
    else:
        # The fingerprint is posted with the opening story, and covers those who sit there then.
        game.dealt_names, game.commitment = village.names, game_core.commitment(village.log, village.names)
        game.save(update_fields=["dealt_names", "commitment"])
    news = _("{newcomer} takes the seat of {name}.").format(newcomer=newcomer.persona.name, name=leaver.persona.name)
    tell_everyone(village, news, reason)
    telling.send_roles(village, [newcomer])
    with translation.override(user.language):
        text = _("You take over from {name}. [url={address}]Catch up on all that this seat knows.[/url]")
        address = reverse("games:seat", args=[game.pk])
        telling.notice(village, newcomer, text.format(name=leaver.persona.name, address=address))
    if leavers_account:
        game.signups.filter(account=leavers_account).update(wish=Signup.Wish.LEAVE)
        tell_outsider(village, leavers_account, gettext_lazy("Someone else has taken over your seat."), reason)


def _hand_over(village: Village, leaver: Player, user: User) -> Player:
    [persona], stage = dealing.personas_for(village, [user]), leaver.stage
    rooms.move_to(leaver, Player.Stage.REPLACED)
    leaver.letters.update(is_handled=True)
    Thread.objects.filter(pk=leaver.thread_id).update(title=dealing.seat_title(village, persona)[:200])
    Player.objects.create(game=village.game, seat=leaver.seat, persona=persona, thread_id=leaver.thread_id, stage=stage)
    rooms.follow_people(village)
    return village.seated[leaver.seat]
