from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from forum import access, names
from forum.actions import own_persona, profile
from forum.actions.starting import writing_ban
from forum.markup import clean_text
from forum.models import Persona
from forum.pages.paging import list_page_of
from forum.policy import NotAllowed, policies
from forum.search.excerpts import excerpts
from forum.search.query import AUTHORS_NEWEST
from forum.views.signed_in import SignedIn

RECENT_POSTS = 5
MEMBERS_PER_PAGE = 50


@require_safe
@login_required
def members(request: SignedIn) -> HttpResponse:
    """Lists the members by name. It shows no post counts or last visits, which would tell who is busy at night."""
    typed = clean_text(request.GET.get("q", "")[:60]).strip()
    found = names.holding(typed, Persona.objects.filter(names.MEMBERS)).select_related("account")
    people = list_page_of(request, found.order_by(*names.BY_NAME), MEMBERS_PER_PAGE)
    return render(request, "forum/members.html", {"q": typed, "people": people})


@require_safe
def persona(request: HttpRequest, persona_id: str) -> HttpResponse:
    person, user = _member(persona_id), request.user
    # On boards only, so that a profile can be shown to others without showing a private word.
    posts = access.readable_posts(user).filter(author=person, hidden=False, thread__board__isnull=False)
    context = {
        "person": person,
        "post_count": posts.count(),
        "hits": excerpts(posts.select_related("author", "thread").order_by(*AUTHORS_NEWEST)[:RECENT_POSTS]),
        "additions": [html for policy in policies() if (html := policy.profile(request, person))],
        "blocked": user.is_authenticated and user.blocks.filter(blocked=person.account).exists(),
    }
    return render(request, "forum/persona.html", context)


@require_POST
@login_required(redirect_field_name=None)
def block(request: SignedIn, persona_id: str) -> HttpResponse:
    person = _member(persona_id)
    if person.account:
        profile.set_block(request.user, person.account, blocked=bool(request.POST.get("blocked")))
    return redirect("forum:profile_settings" if "from_list" in request.POST else person)


@login_required
def profile_settings(request: SignedIn) -> HttpResponse:
    person, error = own_persona(request.user), ""
    text = request.POST.get("text", person.signature_source)
    if request.method == "POST":
        try:
            profile.set_signature(request.user, text)
            messages.success(request, _("Your signature is saved."))
            return redirect("forum:profile_settings")
        except NotAllowed as refusal:
            error = str(refusal)
    blocked = Persona.objects.filter(kind=Persona.Kind.OWN, account__in=request.user.blocks.values("blocked"))
    context = {"person": person, "text": clean_text(text), "error": error, "blocked": blocked.order_by("name")}
    return render(request, "forum/profile_settings.html", context | {"ban": writing_ban(request.user)})


@require_POST
@login_required(redirect_field_name=None)
def avatar(request: SignedIn) -> HttpResponse:
    try:
        if "remove" in request.POST:
            profile.set_avatar(request.user, None)
        elif "picture" in request.FILES:
            profile.set_avatar(request.user, request.FILES.getlist("picture")[0])
        else:
            messages.error(request, _("Choose a picture first."))
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    return redirect("forum:profile_settings")


def _member(persona_id: str) -> Persona:
    """Returns an account's own persona, or raises 404: an alias has no profile."""
    members = Persona.objects.filter(kind=Persona.Kind.OWN, account__isnull=False, hidden=False).select_related(
        "account"
    )
    return get_object_or_404(members, pk=access.checked_id(persona_id))
