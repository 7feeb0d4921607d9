from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from forum.access import checked_id
from forum.policy import NotAllowed
from werewolf.accounts.adapter import site_name
from werewolf.push import devices
from werewolf.push.icons import app_icons

NIGHT_SKY = "#14162b"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = app_icons(request)
    looks = {"display": "standalone", "theme_color": NIGHT_SKY, "background_color": NIGHT_SKY, "icons": icons}
    content = {"id": "/", "name": site_name(), "start_url": "/", "scope": "/", **looks}
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True, private=True)
def worker(request: HttpRequest) -> HttpResponse:
    """The service worker. It is a view, since it has to stand at the root and holds a translated page."""
    variables = {"offline_page": render_to_string("push/offline.html")}
    return render(request, "push/worker.js", variables, content_type="text/javascript; charset=utf-8")


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    response = redirect("forum:preferences")
    if not request.user.is_authenticated:
        return response
    sent = {name: request.POST.get(name, "") for name in ("endpoint", "public_key", "auth_secret")}
    try:
        device = devices.subscribe(request.user, user_agent=request.headers.get("User-Agent", ""), **sent)
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
        return response
    request.user.devices.filter(pk=devices.own_device_id(request)).exclude(pk=device.pk).delete()
    messages.success(request, _("Push is on for this device."))
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(devices.COOKIE, device.pk, COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")
    return response


@require_POST
def change_device(request: HttpRequest, device_id: str) -> HttpResponse:
    if request.user.is_authenticated:
        device = get_object_or_404(request.user.devices, pk=checked_id(device_id))
        if "remove" in request.POST:
            device.delete()
        else:
            devices.choose(device, request.POST.getlist("push"))
        messages.success(request, _("Your preferences are saved."))
    return redirect("forum:preferences")
