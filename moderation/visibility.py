"""What one moderator may see and decide. Every moderation list, count and page is read through here."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from moderation.models import Appeal, LogEntry, Opening, Report, Sanction, Seal
from moderation.rights import moderators
from moderation.secrets import secrets

if TYPE_CHECKING:
    from forum.users import User


class Visibility:
    def __init__(self, moderator: User) -> None:
        self.moderator = moderator

    def known_reports(self) -> QuerySet[Report]:
        """Those that he may know to exist: none of a game that he plays in, and none about himself."""
        return Report.objects.exclude(pk__in=self._seals_of_own_games().values("report")).exclude(self._about_himself())

    def reports(self) -> QuerySet[Report]:
        """Those that he may read."""
        return self.known_reports().exclude(pk__in=self.unopened_seals().values("report"))

    def is_news(self, report: Report) -> bool:
        """Whether he is told of a new report. Of a game's sealed ones, only the first: their number is a secret."""
        waiting = self.known_reports().filter(outcome="")
        sealed = self.unopened_seals().filter(report__in=waiting)
        earlier = sealed.exclude(report=report).filter(game__in=sealed.filter(report=report).values("game"))
        return waiting.filter(pk=report.pk).exists() and not earlier.exists()

    def unopened_seals(self) -> QuerySet[Seal]:
        opened = Opening.objects.filter(moderator=self.moderator).values("game")
        return Seal.objects.filter(secret=True).exclude(game__in=opened)

    def sanctions(self) -> QuerySet[Sanction]:
        unseen = self._seals_of_own_games() | self.unopened_seals()
        seen = Sanction.objects.unsealed().exclude(report__in=unseen.values("report"))
        return seen.select_related("subject", "alias", "given_by", "appeal").order_by("-given_at", "kind")

    def waiting_appeals(self) -> QuerySet[Appeal]:
        waiting = Appeal.objects.filter(verdict="", sanction__in=self.sanctions())
        return waiting.select_related("sanction__subject", "sanction__alias").order_by("created_at")

    def log(self) -> QuerySet[LogEntry]:
        of_a_sanction = Q(sanction__in=self.sanctions())
        of_a_report = Q(report__in=self.reports()) | Q(deed=LogEntry.Deed.OPENED, report__in=self.known_reports())
        seen = LogEntry.objects.filter(of_a_sanction | Q(sanction=None) & (Q(report=None) | of_a_report))
        return seen.select_related("moderator", "member", "sanction__subject", "sanction__alias").order_by("-pk")

    def may_lift(self, sanction: Sanction) -> bool:
        return sanction.subject_id != self.moderator.pk or self._is_alone

    def may_decide(self, appeal: Appeal) -> bool:
        """Whether he may decide this appeal. Whoever gave the sanction leaves it to another, if there is one."""
        sanction = appeal.sanction
        if sanction.given_by_id != self.moderator.pk:
            return self.may_lift(sanction)
        # Who plays is not asked, nor who is behind an alias: the answer would tell him.
        others = self._others if sanction.alias_id else self._others - {sanction.subject_id}
        return not others

    def _about_himself(self) -> Q:
        return Q() if self._is_alone else Q(post__author__account=self.moderator)

    def _seals_of_own_games(self) -> QuerySet[Seal]:
        return Seal.objects.filter(game__in=self._own_games)

    @cached_property
    def _own_games(self) -> list[str]:
        return [game.key for game in secrets().games_of(self.moderator)]

    @cached_property
    def _others(self) -> set[int]:
        return set(moderators().exclude(pk=self.moderator.pk).values_list("pk", flat=True))

    @property
    def _is_alone(self) -> bool:
        return not self._others
