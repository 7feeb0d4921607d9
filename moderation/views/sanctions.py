"""One sanction, as a moderator sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from moderation.appeals import decide_appeal
from moderation.forms import AppealDecisionForm, ReasonForm
from moderation.models import Appeal, Sanction
from moderation.sanctions import lift
from moderation.secrets import secrets
from moderation.views.guards import carried_out, for_moderators
from moderation.visibility import Visibility

if TYPE_CHECKING:
    from forum.users import User


@require_safe
@for_moderators
def sanction(request: HttpRequest, user: User, sanction_id: str) -> HttpResponse:
    visibility = Visibility(user)
    return _page(
        request,
        visibility,
        get_object_or_404(visibility.sanctions(), pk=sanction_id),
        ReasonForm(),
        AppealDecisionForm(),
    )


@require_POST
@for_moderators
def lift_sanction(request: HttpRequest, user: User, sanction_id: str) -> HttpResponse:
    visibility, form = Visibility(user), ReasonForm(request.POST)
    sanction = get_object_or_404(visibility.sanctions(), pk=sanction_id)
    if not carried_out(form, lambda data: lift(user, sanction, data["reason"])):
        return _page(request, visibility, sanction, form, AppealDecisionForm())
    messages.success(request, _("Done."))
    return redirect(sanction)


@require_POST
@for_moderators
def decide(request: HttpRequest, user: User, sanction_id: str) -> HttpResponse:
    visibility, form = Visibility(user), AppealDecisionForm(request.POST)
    sanction = get_object_or_404(visibility.sanctions().exclude(appeal=None), pk=sanction_id)
    if not carried_out(form, lambda data: decide_appeal(user, sanction.appeal, data["verdict"], data["answer"])):
        return _page(request, visibility, sanction, ReasonForm(), form)
    messages.success(request, _("Done."))
    return redirect("moderation:dashboard")


def _page(
    request: HttpRequest, visibility: Visibility, sanction: Sanction, lifting: ReasonForm, verdict: AppealDecisionForm
) -> HttpResponse:
    appeal = Appeal.objects.filter(sanction=sanction, verdict="").first()
    context = {
        "sanction": sanction,
        "scopes": secrets().scopes(),
        "report": visibility.reports().filter(sanctions=sanction).first(),
        "lifting": lifting if lifting.is_bound or (sanction.is_in_force and visibility.may_lift(sanction)) else None,
        "verdict": verdict if verdict.is_bound or (appeal and visibility.may_decide(appeal)) else None,
        "appeal_waits": appeal is not None,
    }
    return render(request, "moderation/sanction.html", context)
