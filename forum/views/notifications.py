from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from forum.access import checked_id
from forum.actions.reading import mark_notifications_read
from forum.models import Preferences
from forum.notifications import Kind, choose, preferences_of
from forum.pages.paging import list_page_of
from forum.views.signed_in import SignedIn


@require_safe
@login_required
def notifications(request: SignedIn) -> HttpResponse:
    shown = request.user.notifications.filter(on_site=True)
    list_page = list_page_of(request, shown.order_by("-created_at", "kind", "subject"))
    mark_notifications_read(list_page)
    return render(request, "forum/notifications.html", {"list_page": list_page})


@require_safe
@login_required
def notification(request: SignedIn, notification_id: str) -> HttpResponse:
    """Redirects from a mail's link to its subject, or to one's own list if it is withdrawn or another's."""
    found = request.user.notifications.filter(pk=checked_id(notification_id)).first()
    mark_notifications_read([found] if found else [])
    return HttpResponseRedirect(found.url if found else reverse("forum:notifications"))


@login_required
def preferences(request: SignedIn) -> HttpResponse:
    mine = preferences_of({request.user.pk})[request.user.pk]
    if request.method == "POST":
        choose(mine, on_site=request.POST.getlist("site"), by_mail=request.POST.getlist("mail"))
        messages.success(request, _("Your preferences are saved."))
        return redirect("forum:preferences")
    return render(request, "forum/preferences.html", {"kinds": Kind.choices, "mine": mine})


@csrf_exempt
def unsubscribe(request: HttpRequest, preferences_id: str) -> HttpResponse:
    """Turns mail off, without a session (RFC 8058). A GET changes nothing, since scanners follow links."""
    found = get_object_or_404(Preferences, pk=checked_id(preferences_id))
    if request.method == "POST":
        choose(found, on_site=[kind for kind in Kind.values if kind not in found.not_on_site], by_mail=[])
    return render(request, "forum/unsubscribe.html", {"done": request.method == "POST"})
