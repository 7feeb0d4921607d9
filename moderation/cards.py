"""Warnings and red cards as games need them. Keys, scopes and causes mean nothing here."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from moderation.models import CountedGame, Sanction, SanctionQuerySet, Seal

if TYPE_CHECKING:
    from werewolf.accounts.models import User

WARNING_LASTS = timedelta(days=90)
RED_CARD_LASTS = timedelta(days=365)


def give_red_card(
    user: User,
    reason: str,
    *,
    given_by: User | None = None,
    games: int = 1,
    scope: str = "",
    sealed_by: str = "",
    cause: str = "",
) -> Sanction:
    """Bars from the next `games` games in `scope`, or anywhere if that is empty. One `cause` gives one card."""
    return Sanction.objects.filter(subject=user, kind="red_card", cause=cause).exclude(
        cause=""
    ).first() or Sanction.objects.create(
        kind="red_card",
        subject=user,
        reason=reason,
        given_by=given_by,
        games=games,
        scope=scope,
        sealed_by=sealed_by,
        cause=cause,
        expires_at=timezone.now() + RED_CARD_LASTS,
    )


def give_warning(
    user: User, reason: str, *, given_by: User | None = None, scope: str = "", sealed_by: str = "", cause: str = ""
) -> Sanction:
    return Sanction.objects.filter(subject=user, kind="warning", cause=cause).exclude(
        cause=""
    ).first() or Sanction.objects.create(
        kind="warning",
        subject=user,
        reason=reason,
        given_by=given_by,
        scope=scope,
        sealed_by=sealed_by,
        cause=cause,
        expires_at=timezone.now() + WARNING_LASTS,
    )


@transaction.atomic
def withdraw(cause: str) -> None:
    """Takes back what `cause` gave. What was still sealed leaves no trace, and the cause can be used again."""
    given = Sanction.objects.filter(cause=cause).exclude(cause="")
    given.exclude(sealed_by="").delete()
    given.update(lifted_at=timezone.now(), cause="")


@transaction.atomic
def unseal(key: str) -> None:
    """The game has ended: what it kept sealed comes to light and takes effect."""
    Seal.objects.filter(game=key).delete()
    Sanction.objects.filter(sealed_by=key).update(sealed_by="")


def barring_card(user: User, scopes: Iterable[str]) -> Sanction | None:
    """The card that keeps this account out of a game in these scopes. Its `explanation` tells him why."""
    return _cards_in(scopes).filter(subject=user).order_by(F("games_sat_out") - F("games"), "given_at").first()


@transaction.atomic
def game_started(key: str, scopes: Iterable[str]) -> None:
    _, is_new = CountedGame.objects.get_or_create(key=key)
    if is_new:
        _cards_in(scopes).update(games_sat_out=F("games_sat_out") + 1)


def _cards_in(scopes: Iterable[str]) -> SanctionQuerySet:
    return Sanction.objects.in_force().filter(kind=Sanction.Kind.RED_CARD, scope__in=["", *scopes])
