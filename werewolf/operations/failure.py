"""Error pages that keep what was typed."""

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults


def server_error(request: HttpRequest) -> HttpResponse:
    """Hands a post or a vote back to its writer, to send again. It needs no database, which may be what failed."""
    if text := _typed(request):
        others = [(name, value) for name, values in request.POST.lists() if name != "text" for value in values]
        page = render_to_string("operations/send_again.html", {"text": text, "others": others})
        return HttpResponse(page, status=500, headers={"Cache-Control": "no-store"})
    return defaults.server_error(request)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Shows the text of a form that failed the CSRF check. It may be another site's, so it cannot be sent again."""
    return render(request, "operations/stale_form.html", {"text": _typed(request)}, status=403)


def _typed(request: HttpRequest) -> str:
    try:
        return request.POST.get("text", "")
    except (BadRequest, SuspiciousOperation, MultiPartParserError, UnreadablePostError):
        return ""
