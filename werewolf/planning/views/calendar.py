from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from werewolf.planning import feeds
from werewolf.planning.models import CalendarFeed


@login_required
def address(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert user.is_authenticated
    if request.method == "POST":
        feeds.renew(user)
        return redirect("planning:calendar")
    context: dict[str, object] = {"appointments": feeds.appointments(user)}
    if own := CalendarFeed.objects.filter(account=user).first():
        url = request.build_absolute_uri(reverse("planning:feed", args=[own.token]))
        context |= {"address": url, "subscribe": f"webcal:{url.partition(':')[2]}"}
    return render(request, "planning/calendar.html", context)


@require_safe
@never_cache
def feed(request: HttpRequest, feed_id: str) -> HttpResponse:
    own = get_object_or_404(CalendarFeed.objects.select_related("account"), token=feed_id, account__is_active=True)
    return HttpResponse(feeds.calendar_of(own), content_type="text/calendar; charset=utf-8")
