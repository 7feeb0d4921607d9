"""A member's own record."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from moderation.appeals import lodge_appeal
from moderation.forms import AppealForm
from moderation.record import own_reports, own_sanctions
from moderation.secrets import secrets
from moderation.views.guards import carried_out, for_members, sent

if TYPE_CHECKING:
    from forum.users import User


@require_safe
@for_members
def record(request: HttpRequest, user: User) -> HttpResponse:
    sanctions = own_sanctions(user)
    context = {"sanctions": sanctions, "reports": own_reports(user), "scopes": secrets().scopes() if sanctions else []}
    return render(request, "moderation/record.html", context)


@for_members
def appeal(request: HttpRequest, user: User, sanction_id: str) -> HttpResponse:
    sanction = get_object_or_404(own_sanctions(user), pk=sanction_id)
    form = AppealForm(sent(request))
    if carried_out(form, lambda data: lodge_appeal(sanction, data["plea"])):
        messages.success(request, _("The moderators have your appeal."))
        return redirect("moderation:record")
    if not form.is_bound and (hasattr(sanction, "appeal") or not sanction.is_in_force):
        return redirect("moderation:record")
    return render(request, "moderation/appeal.html", {"sanction": sanction, "form": form, "scopes": secrets().scopes()})
