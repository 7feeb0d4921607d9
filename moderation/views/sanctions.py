"""One sanction, as a moderator sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from moderation.appeals import decide_appeal
from moderation.forms import LiftForm, VerdictForm
from moderation.models import Appeal, Sanction
from moderation.sanctions import lift
from moderation.secrets import secrets
from moderation.sight import Sight
from moderation.views.doors import carried_out, for_moderators

if TYPE_CHECKING:
    from werewolf.accounts.models import User


@require_safe
@for_moderators
def sanction(request: HttpRequest, user: User, sanction_id: str) -> HttpResponse:
    sight = Sight(user)
    return _page(request, sight, get_object_or_404(sight.sanctions(), pk=sanction_id), LiftForm(), VerdictForm())


@require_POST
@for_moderators
def lift_sanction(request: HttpRequest, user: User, sanction_id: str) -> HttpResponse:
    sight, form = Sight(user), LiftForm(request.POST)
    sanction = get_object_or_404(sight.sanctions(), pk=sanction_id)
    if not carried_out(form, lambda data: lift(user, sanction, data["reason"])):
        return _page(request, sight, sanction, form, VerdictForm())
    messages.success(request, _("Done."))
    return redirect(sanction)


@require_POST
@for_moderators
def decide(request: HttpRequest, user: User, sanction_id: str) -> HttpResponse:
    sight, form = Sight(user), VerdictForm(request.POST)
    sanction = get_object_or_404(sight.sanctions().exclude(appeal=None), pk=sanction_id)
    if not carried_out(form, lambda data: decide_appeal(user, sanction.appeal, data["verdict"], data["answer"])):
        return _page(request, sight, sanction, LiftForm(), form)
    messages.success(request, _("Done."))
    return redirect("moderation:bench")


def _page(
    request: HttpRequest, sight: Sight, sanction: Sanction, lifting: LiftForm, verdict: VerdictForm
) -> HttpResponse:
    appeal = Appeal.objects.filter(sanction=sanction, verdict="").first()
    context = {
        "sanction": sanction,
        "scopes": secrets().scopes(),
        "report": sight.reports().filter(sanctions=sanction).first(),
        "lifting": lifting if lifting.is_bound or (sanction.is_in_force and sight.may_lift(sanction)) else None,
        "verdict": verdict if verdict.is_bound or (appeal and sight.may_decide(appeal)) else None,
        "appeal_waits": appeal is not None,
    }
    return render(request, "moderation/sanction.html", context)
