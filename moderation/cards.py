"""Gives and withdraws warnings and red cards for games. Keys, scopes and causes are opaque strings here.

What is `sealed_by` a game is invisible to everyone, and has no effect, until `unseal` is called with that game's key.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from moderation.models import CountedGame, Report, Sanction, SanctionQuerySet, Seal
from moderation.notify import tell
from moderation.sanctions import USUAL_TERM, Kind, Penalty, announce, end, impose

if TYPE_CHECKING:
    from forum.users import User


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
    if games < 1:
        raise ValueError("A red card bars from at least one game.")
    card = Penalty(Kind.RED_CARD, reason, USUAL_TERM[Kind.RED_CARD], games, scope, sealed_by)
    return impose(user, card, given_by=given_by, cause=cause)


def give_warning(
    user: User, reason: str, *, given_by: User | None = None, scope: str = "", sealed_by: str = "", cause: str = ""
) -> Sanction:
    warning = Penalty(Kind.WARNING, reason, USUAL_TERM[Kind.WARNING], scope=scope, sealed_by=sealed_by)
    return impose(user, warning, given_by=given_by, cause=cause)


@transaction.atomic
def withdraw(cause: str) -> None:
    """Takes back what `cause` gave. What was still sealed leaves no trace, and the cause can be used again."""
    given = Sanction.objects.filter(cause=cause).exclude(cause="")
    given.exclude(sealed_by="").delete()
    for sanction in given:
        end(sanction, "")
    given.update(cause="")


@transaction.atomic
def unseal(key: str) -> None:
    """Shows and puts into effect what a game kept sealed, once that game has ended."""
    reports = list(Seal.objects.filter(game=key).values_list("report", flat=True))
    Seal.objects.filter(game=key).delete()
    freed = Report.objects.filter(pk__in=reports, seals=None)
    Sanction.objects.filter(report__in=freed).update(alias=None)
    for report in freed.exclude(outcome="").select_related("reporter"):
        tell(report.reporter, gettext_lazy("The outcome of your report"))
    for sanction in Sanction.objects.filter(sealed_by=key).exclude(sealed_by="").order_by("given_at"):
        _bring_to_light(sanction)


def _bring_to_light(sanction: Sanction) -> None:
    other_game = sanction.report.seals.first() if sanction.report else None
    sanction.sealed_by = other_game.game if other_game else ""
    if not other_game:
        if sanction.expires_at:
            sanction.expires_at += timezone.now() - sanction.given_at
        announce(sanction)
    sanction.save(update_fields=["sealed_by", "expires_at"])


def barring_card(user: User, scopes: Iterable[str], game: str = "") -> Sanction | None:
    """The card that keeps this account out of a game in these scopes. Its `explanation` tells him why."""
    return barring_cards([user.pk], scopes, game).get(user.pk)


def barring_cards(accounts: Iterable[int], scopes: Iterable[str], game: str = "") -> dict[int | None, Sanction]:
    """The card with most games left of each of these accounts that has one. One that `game` used up still counts."""
    being_sat_out = Sanction.objects.filter(counted_games=game, lifted_at=None)
    found = Sanction.objects.filter(Q(pk__in=_cards_in(scopes)) | Q(pk__in=being_sat_out), subject__in=accounts)
    return {card.subject_id: card for card in found.order_by(F("games") - F("games_sat_out"), "-given_at")}


def red_cards() -> SanctionQuerySet:
    """The red cards in force, in any scope."""
    return Sanction.objects.in_force().filter(kind=Kind.RED_CARD)


@transaction.atomic
def game_started(key: str, scopes: Iterable[str], playing: Iterable[User] = ()) -> None:
    """Counts a game towards the cards in force. Someone who got his card after his seat does not sit this one out."""
    game, is_new = CountedGame.objects.get_or_create(key=key)
    if is_new:
        game.cards.set(_cards_in(scopes).exclude(subject__in=playing))
        game.cards.update(games_sat_out=F("games_sat_out") + 1)


def _cards_in(scopes: Iterable[str]) -> SanctionQuerySet:
    return red_cards().filter(scope__in=["", *scopes])
