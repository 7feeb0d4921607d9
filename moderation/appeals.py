"""Lodges and decides appeals. Each sanction can be appealed once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from forum.policy import NotAllowed
from moderation.models import Appeal, LogEntry, Sanction
from moderation.notify import tell
from moderation.rights import moderators
from moderation.sanctions import end
from moderation.visibility import Visibility

if TYPE_CHECKING:
    from forum.users import User


@transaction.atomic
def lodge_appeal(sanction: Sanction, plea: str) -> None:
    if not sanction.is_in_force:
        raise NotAllowed(_("This is no longer in force, so there is nothing to appeal against."))
    appeal, is_new = Appeal.objects.get_or_create(sanction=sanction, defaults={"plea": plea})
    if not is_new:
        if appeal.plea == plea and not appeal.verdict:
            return  # A double click.
        raise NotAllowed(_("You can appeal only once."))
    for moderator in moderators():
        visibility = Visibility(moderator)
        if visibility.may_decide(appeal) and visibility.waiting_appeals().filter(pk=appeal.pk).exists():
            tell(moderator, gettext_lazy("An appeal is waiting"), "moderation:dashboard")


@transaction.atomic
def decide_appeal(moderator: User, appeal: Appeal, verdict: str, answer: str) -> None:
    if not Visibility(moderator).may_decide(appeal):
        raise NotAllowed(_("Another moderator must decide this."))
    sanction = Sanction.objects.select_for_update(no_key=True).get(pk=appeal.sanction_id)  # As in lifting: it first.
    if not Appeal.objects.filter(pk=appeal.pk, verdict="").update(verdict=verdict, answer=answer):
        raise NotAllowed(_("This appeal has already been decided."))
    LogEntry.objects.create(deed=verdict, moderator=moderator, sanction=sanction, report=sanction.report, note=answer)
    if verdict == Appeal.Verdict.GRANTED:
        end(sanction, "")
    else:
        tell(sanction.subject, Appeal.Verdict.REJECTED.label)
