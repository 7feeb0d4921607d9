"""Finding a member, giving a penalty by hand, and the administrator's page of rights."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from forum import names
from forum.models import Persona
from moderation import rights
from moderation.forms import PenaltyForm, ReasonForm
from moderation.sanctions import Kind, Penalty, impose
from moderation.secrets import secrets
from moderation.views.guards import carried_out, for_moderators, for_the_administrator, sent
from moderation.visibility import Visibility

if TYPE_CHECKING:
    from forum.users import User

MOST_FOUND = 20
CHANGES: dict[str, tuple[rights.Right, bool]] = {
    "moderates": ("is_moderator", True),
    "stops_moderating": ("is_moderator", False),
    "leads": ("is_leader", True),
    "stops_leading": ("is_leader", False),
}


@require_safe
@for_moderators
def members(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "moderation/members.html", {"tab": "members", **_search(request)})


@for_moderators
def member(request: HttpRequest, user: User, persona_id: str) -> HttpResponse:
    persona, account = _member(persona_id)
    # Offering an anonymous game would say that he plays in it.
    games = sorted((game for game in secrets().games_of(account) if not game.anonymous), key=lambda game: game.title)
    form = PenaltyForm(sent(request), [(game.key, game.title) for game in games])
    if account != user and carried_out(form, lambda data: impose(account, form.penalties()[0], given_by=user)):
        sealed = form.penalties()[0].sealed_by
        messages.success(request, _("Done. The penalty is sealed until the game ends.") if sealed else _("Done."))
        return redirect("moderation:member", persona.pk)
    context = {
        "persona": persona,
        "sanctions": Visibility(user).sanctions().filter(subject=account, alias=None),
        "form": form if account != user else None,
    }
    return render(request, "moderation/member.html", context)


@for_moderators
def remove_spammer(request: HttpRequest, user: User, persona_id: str) -> HttpResponse:
    persona, account = _member(persona_id)
    form = ReasonForm(sent(request))
    if carried_out(form, lambda data: impose(account, Penalty(Kind.SPAMMER, data["reason"], None), given_by=user)):
        messages.success(request, _("Done. To undo it, open the penalty and lift it."))
        return redirect("moderation:member", persona.pk)
    return render(request, "moderation/remove_spammer.html", {"persona": persona, "form": form})


@for_the_administrator
def people(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        if request.POST.get("leading") in ("all", "named"):
            rights.restrict_leading(user, named_only=request.POST["leading"] == "named")
            messages.success(request, _("Done."))
        return redirect("moderation:people")
    named = _members().filter(
        Q(account__is_moderator=True) | Q(account__is_leader=True) | Q(account__is_superuser=True)
    )
    context = {"tab": "people", "named": named, "named_only": rights.only_named_lead(), **_search(request)}
    return render(request, "moderation/people.html", context)


@require_POST
@for_the_administrator
def change_right(request: HttpRequest, user: User, persona_id: str) -> HttpResponse:
    account = _member(persona_id)[1]
    if change := CHANGES.get(request.POST.get("change", "")):
        rights.set_right(user, account, change[0], granted=change[1])
        messages.success(request, _("Done."))
    return redirect("moderation:people")


def _members() -> QuerySet[Persona]:
    return (
        Persona.objects.filter(kind=Persona.Kind.OWN, account__isnull=False).select_related("account").order_by("name")
    )


def _member(persona_id: str) -> tuple[Persona, User]:
    persona = get_object_or_404(_members(), pk=persona_id)
    if persona.account is None:
        raise Http404
    return persona, persona.account


def _search(request: HttpRequest) -> dict[str, object]:
    """Finds members, closest name first."""
    query = request.GET.get("q", "").strip()[:60]
    matches = names.holding(query, _members()).order_by(Length("name"), "name")
    hits = list(matches[: MOST_FOUND + 1]) if query else []
    return {"query": query, "found": names.in_order(hits[:MOST_FOUND]), "more": len(hits) > MOST_FOUND}
