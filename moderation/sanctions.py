"""Giving and lifting warnings, red cards, bans, suspensions and the rest."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from forum.actions import hide_post, show_post
from forum.models import Persona, Post
from forum.policy import NotAllowed
from moderation import spammers
from moderation.models import LOCKING_OUT, SILENCING, Appeal, LogEntry, Report, Sanction
from moderation.notify import tell
from moderation.rights import may_moderate
from moderation.suspensions import log_out_the_suspended
from moderation.visibility import Visibility

if TYPE_CHECKING:
    from forum.users import User

Kind = Sanction.Kind
USUAL_TERM = {
    Kind.WARNING: timedelta(days=90),
    Kind.RED_CARD: timedelta(days=365),
    Kind.BAN: timedelta(days=7),
    Kind.SUSPENSION: timedelta(days=30),
}
DOUBLE_CLICK = timedelta(minutes=1)


@dataclass(frozen=True)
class Penalty:
    """A sanction before it is given to somebody."""

    kind: Kind
    reason: str
    term: timedelta | None  # None is for good. The term of a sealed one runs from its unsealing.
    games: int = 0
    scope: str = ""
    sealed_by: str = ""


@transaction.atomic
def impose(
    subject: User | None,
    penalty: Penalty,
    *,
    given_by: User | None,
    cause: str = "",
    report: Report | None = None,
    alias: Persona | None = None,
) -> Sanction:
    if penalty.kind in LOCKING_OUT and subject and not alias and may_moderate(subject):
        raise NotAllowed(_("A moderator or an administrator cannot be suspended or removed."))
    now = timezone.now()
    sanction = Sanction(
        kind=penalty.kind,
        subject=subject,
        alias=alias,
        report=report,
        reason=penalty.reason,
        given_by=given_by,
        given_at=now,
        expires_at=now + penalty.term if penalty.term else None,
        games=penalty.games,
        scope=penalty.scope,
        sealed_by=penalty.sealed_by,
        cause=cause,
    )
    if earlier := _given_before(sanction):
        return earlier
    sanction.save(force_insert=True)
    if report and penalty.kind == Kind.HIDDEN_POST:
        hide_post(report.post)
    if penalty.kind == Kind.SPAMMER:
        spammers.hide_all(sanction)
    if given_by:
        _log(LogEntry.Deed.GAVE, given_by, sanction, penalty.reason)
    if not penalty.sealed_by:
        announce(sanction)
    return sanction


def announce(sanction: Sanction) -> None:
    """Tells its subject of a sanction that has just come into force."""
    tell(sanction.subject, Kind(sanction.kind).label)
    if sanction.kind in SILENCING and sanction.subject_id:
        get_user_model().objects.filter(pk=sanction.subject_id).update(was_banned=True)
    if sanction.kind in LOCKING_OUT:
        log_out_the_suspended()


@transaction.atomic
def lift(moderator: User, sanction: Sanction, reason: str) -> None:
    """Ends it early. That leaves nothing to appeal against, so a waiting appeal is granted with it."""
    if not Visibility(moderator).may_lift(sanction):
        raise NotAllowed(_("Another moderator must decide this."))
    if not end(sanction, reason):
        raise NotAllowed(_("This has already been lifted."))
    _log(LogEntry.Deed.LIFTED, moderator, sanction, reason)


def end(sanction: Sanction, reason: str) -> bool:
    """Ends a sanction, or gives False if it was lifted before. The caller holds the transaction."""
    if not Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now(), lift_reason=reason):
        return False
    Appeal.objects.filter(sanction=sanction, verdict="").update(verdict=Appeal.Verdict.GRANTED)
    if sanction.report and sanction.kind == Kind.HIDDEN_POST:
        _show_unless_still_hidden(sanction.report.post)
    if sanction.kind == Kind.SPAMMER:
        spammers.show_all(sanction)
    tell(sanction.subject, gettext_lazy("Your penalty has been lifted"))
    return True


def show_expired_posts() -> None:
    """Brings back the posts that were hidden for a time. Safe to call at any moment, from any number of processes."""
    hidden = Sanction.objects.filter(kind=Kind.HIDDEN_POST, lifted_at=None, report__post__hidden=True)
    for post in Post.objects.filter(pk__in=hidden.filter(expires_at__lte=timezone.now()).values("report__post")):
        _show_unless_still_hidden(post)


def _show_unless_still_hidden(post: Post) -> None:
    if not Sanction.objects.in_force().filter(Q(kind=Kind.HIDDEN_POST, report__post=post) | Q(posts=post)).exists():
        show_post(post)


def _given_before(new: Sanction) -> Sanction | None:
    """The one with the same cause, or the first of a moderator's double click."""
    if new.subject_id is None or new.report_id:
        return None  # A report is closed only once, which is guard enough.
    get_user_model().objects.select_for_update(no_key=True).get(pk=new.subject_id)
    alike = Sanction.objects.filter(subject=new.subject_id, kind=new.kind)
    if new.cause:
        return alike.filter(cause=new.cause).first()
    if new.given_by_id is None:
        return None
    same = {field: getattr(new, field) for field in ("given_by", "reason", "games", "scope", "sealed_by", "lifted_at")}
    return alike.filter(given_at__gt=new.given_at - DOUBLE_CLICK, **same).first()


def _log(deed: str, moderator: User, sanction: Sanction, note: str) -> None:
    LogEntry.objects.create(deed=deed, moderator=moderator, sanction=sanction, report=sanction.report, note=note)
