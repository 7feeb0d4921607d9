"""Reporting a post, and what a moderator does with the report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from forum import rates
from forum.models import Persona, Post
from forum.policy import NotAllowed
from moderation.models import LogEntry, Opening, Report, Seal
from moderation.notify import tell
from moderation.rights import moderators
from moderation.sanctions import Penalty, impose
from moderation.seals import seals_for
from moderation.secrets import secrets
from moderation.visibility import Visibility

if TYPE_CHECKING:
    from forum.users import User

POSTS_BEFORE = 3
POSTS_AFTER = 2


@transaction.atomic
def report_post(reporter: User, post: Post, reason: str, *, tells_secret: bool = False) -> Report:
    if post.hidden:
        raise NotAllowed(_("A moderator has already hidden this post."))
    if sent := Report.objects.filter(post=post, reporter=reporter, reason=reason, outcome="").first():
        return sent
    rates.spend(reporter, "report")
    report = Report.objects.create(post=post, reporter=reporter, reason=reason, html=post.html)
    Seal.objects.bulk_create(
        Seal(report=report, game=game.key, title=game.title, secret=is_secret)
        for game, is_secret in seals_for(reporter, post, tells_secret=tells_secret).items()
    )
    for moderator in moderators().exclude(pk=reporter.pk):
        if Visibility(moderator).is_news(report):
            tell(moderator, gettext_lazy("A report is waiting"), "moderation:dashboard")
    return report


def posts_around(report: Report) -> QuerySet[Post]:
    """The reported post with a few on either side. What was written after the report stays private."""
    number = report.post.number
    near = report.post.thread.posts.filter(number__range=(number - POSTS_BEFORE, number + POSTS_AFTER))
    return near.filter(created_at__lte=report.created_at).select_related("author").order_by("number")


def with_related_reports(visibility: Visibility, report: Report) -> list[Report]:
    """This report and the others that wait on the same post under the same seals, which are judged together."""
    if report.outcome:
        return [report]
    waiting = visibility.reports().filter(post=report.post_id, outcome="").select_related("reporter")
    return [other for other in waiting.order_by("created_at") if _seals(other) == _seals(report)]


@transaction.atomic
def open_secrets(moderator: User, report: Report) -> None:
    for seal in Visibility(moderator).unopened_seals().filter(report=report):
        secrets().open_secrets(moderator, seal.game)
        if Opening.objects.get_or_create(moderator=moderator, game=seal.game)[1]:
            LogEntry.objects.create(deed=LogEntry.Deed.OPENED, moderator=moderator, report=report, note=seal.title)


@transaction.atomic
def close_report(moderator: User, report: Report, outcome: str, answer: str, penalties: Sequence[Penalty] = ()) -> None:
    fellows = with_related_reports(Visibility(moderator), report)
    closing = {"outcome": outcome, "answer": answer, "closed_at": timezone.now()}
    if Report.objects.filter(pk__in=[each.pk for each in fellows], outcome="").update(**closing) < max(len(fellows), 1):
        raise NotAllowed(_("This report has already been dealt with."))
    LogEntry.objects.create(deed=outcome, moderator=moderator, report=report, note=answer)
    author = report.post.author
    alias = author if author.kind != Persona.Kind.OWN and report.seals.exists() else None
    for penalty in penalties:
        impose(author.account, penalty, given_by=moderator, report=report, alias=alias)
    for reporter in {each.reporter for each in fellows} - {moderator}:
        tell(reporter, gettext_lazy("Your report has been dealt with"))


def _seals(report: Report) -> set[tuple[str, bool]]:
    return set(report.seals.values_list("game", "secret"))
