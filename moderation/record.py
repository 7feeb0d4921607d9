"""What a member may know of his own dealings with the moderators."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from moderation.models import Report, Sanction, SanctionQuerySet

if TYPE_CHECKING:
    from forum.users import User


@dataclass(frozen=True)
class OwnReport:
    author: str
    reason: str
    sent_at: datetime
    dealt_with: bool
    outcome: str  # Empty while its game runs: to hear that a role claim was upheld is to hear the role.
    answer: str


def own_sanctions(user: User) -> SanctionQuerySet:
    mine = Sanction.objects.unsealed().filter(subject=user)
    return mine.select_related("appeal", "report").order_by("-given_at", "kind", "reason")


def own_reports(user: User) -> list[OwnReport]:
    mine = Report.objects.filter(reporter=user).select_related("post__author").prefetch_related("seals")
    return [
        OwnReport(
            author=str(report.post.author),
            reason=report.reason,
            sent_at=report.created_at,
            dealt_with=bool(report.outcome),
            outcome="" if report.seals.all() else report.get_outcome_display(),
            answer="" if report.seals.all() else report.answer,
        )
        for report in mine.order_by("-created_at", "reason")
    ]
