"""The moderators' lists: what is waiting, the sanctions and the log."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from moderation.seals import may_name_reporter
from moderation.views.guards import for_moderators
from moderation.visibility import Visibility

if TYPE_CHECKING:
    from forum.users import User

PER_PAGE = 30


def page_of(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, PER_PAGE).get_page(request.GET.get("page"))


@require_safe
@for_moderators
def dashboard(request: HttpRequest, user: User) -> HttpResponse:
    visibility = Visibility(user)
    reports = visibility.reports().filter(outcome="").select_related("post__author", "post__thread", "reporter")
    seals = visibility.unopened_seals().filter(report__in=visibility.known_reports().filter(outcome=""))
    page = page_of(request, reports.prefetch_related("seals").order_by("created_at", "reason"))
    context = {
        "tab": "dashboard",
        "page": page,
        "reports": [(report, may_name_reporter(report)) for report in page],
        # One line for a game, leading to its oldest report: how many there are is a secret too.
        "sealed": sorted(
            {seal.game: seal for seal in seals.order_by("-report__created_at")}.values(), key=lambda seal: seal.title
        ),
        "appeals": [(appeal, visibility.may_decide(appeal)) for appeal in visibility.waiting_appeals()],
    }
    return render(request, "moderation/dashboard.html", context)


@require_safe
@for_moderators
def sanctions(request: HttpRequest, user: User) -> HttpResponse:
    page = page_of(request, Visibility(user).sanctions())
    return render(request, "moderation/sanctions.html", {"tab": "sanctions", "page": page})


@require_safe
@for_moderators
def log(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "moderation/log.html", {"tab": "log", "page": page_of(request, Visibility(user).log())})
