from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from forum import access
from forum.actions.profile import upload_picture
from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn

WEEK = 7 * 24 * 3600


@require_safe
def picture(request: HttpRequest, picture_id: str) -> HttpResponse:
    response = HttpResponse(bytes(access.get_picture(request.user, picture_id).webp), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=WEEK)
    return response


@login_required
def upload(request: SignedIn) -> HttpResponse:
    """Answers the composer with JSON, and a browser without JavaScript with a code to paste."""
    thread_id = request.GET.get("thread")
    thread = access.get_thread(request.user, thread_id) if thread_id else None
    answer = {}
    if "picture" in request.FILES:
        try:
            stored = upload_picture(request.user, request.FILES.getlist("picture")[0], thread)
            answer["text"] = f"[img]{stored.get_absolute_url()}[/img]"
        except NotAllowed as refusal:
            answer["error"] = str(refusal)
    elif request.method == "POST":
        answer["error"] = _("Choose a picture first.")
    if request.headers.get("Accept") == "application/json":
        return JsonResponse(answer)
    return render(request, "forum/composer/upload.html", answer)
