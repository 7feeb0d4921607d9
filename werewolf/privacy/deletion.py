"""Deleting an account. Its personas stay, without it, so that threads and games still read as they did."""

import secrets
from email.utils import parseaddr

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from forum.models import Persona
from forum.names import set_name
from forum.policy import NotAllowed
from moderation.models import Appeal
from werewolf.accounts.models import User
from werewolf.games.models import Game, Player
from werewolf.operations.models import Mail

UNFINISHED = (Game.Status.SIGNUP, *Game.LIVE)


def reasons_to_stay(user: User) -> list[str]:
    """Why this account cannot be deleted yet, for its owner's eyes only."""
    reasons = [
        _("You have a seat in %(game)s. You can delete your account when that game has ended.") % {"game": title}
        for title in _games_that_seat(user)
    ]
    reasons += [
        _("You are the only leader of %(game)s. Add another leader, or finish or cancel the game.") % {"game": game}
        for game in user.led_games.filter(status__in=UNFINISHED, is_practice=False).order_by("announced_at", "title")
        if game.leaders.count() == 1
    ]
    if user.is_superuser and not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists():
        reasons.append(_("You are the only administrator. Appoint another in the site settings first."))
    return reasons


@transaction.atomic
def delete_account(user: User) -> None:
    """Deletes an account, or raises `NotAllowed` while there is a reason to stay."""
    _hold_what_could_give_a_reason(user)
    if reasons := reasons_to_stay(user):
        raise NotAllowed(" ".join(reasons))
    # An alias keeps its name, which the game gave it and which its stories use.
    set_name(user.personas.filter(kind=Persona.Kind.OWN), _neutral_name())
    user.personas.update(avatar=None, signature_source="", signature_html="")
    user.pictures.filter(Q(on_profile=True) | Q(thread=None)).delete()
    Appeal.objects.filter(sanction__subject=user).delete()
    _withdraw_waiting_mail(user)
    User.objects.filter(pk=user.pk).delete()


def _games_that_seat(user: User) -> list[str]:
    """The games that keep him. An anonymous one keeps even a replaced player, whom leaving would unmask."""
    seats = Player.objects.filter(persona__account=user, game__status__in=Game.LIVE, game__is_practice=False)
    seats = seats.exclude(stage=Player.Stage.REPLACED, game__is_anonymous=False)
    return sorted(set(seats.values_list("game__title", flat=True)))


def _hold_what_could_give_a_reason(user: User) -> None:
    """Locks rows, so that no deal seats him meanwhile and two administrators or leaders cannot both leave."""
    his = Q(pk__in=user.signups.values("game")) | Q(pk__in=user.led_games.values("pk"))
    list(Game.objects.filter(his, status__in=UNFINISHED).order_by("announced_at").select_for_update(no_key=True))
    if user.is_superuser:
        list(User.objects.filter(is_superuser=True).order_by("pk").select_for_update(no_key=True))


def _neutral_name() -> str:
    """A numbered name for a former member, of a kind that `accounts.names` keeps members from taking."""
    while True:
        number = 10_000 + secrets.randbelow(90_000)
        if not Persona.objects.filter(account=None, name__endswith=f" {number}").exists():
            return _("Former member %(number)d") % {"number": number}


def _withdraw_waiting_mail(user: User) -> None:
    addresses = {user.email, *EmailAddress.objects.filter(user=user).values_list("email", flat=True)}
    for mail in Mail.objects.only("recipients"):
        if all(parseaddr(recipient)[1].lower() in addresses for recipient in mail.recipients):
            mail.delete()
