"""Error pages that keep what was typed."""

import logging

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

logger = logging.getLogger(__name__)


def server_error(request: HttpRequest) -> HttpResponse:
    """Hands a post or a vote back to its writer, to send again. It needs no database, which may be what failed."""
    text, others = form_of(request)
    if text or "ask" in dict(others):
        page = render_to_string("operations/send_again.html", {"text": text, "others": others})
        return HttpResponse(page, status=500, headers={"Cache-Control": "no-store"})
    return defaults.server_error(request)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Shows the text of a form that failed the CSRF check. It may be another site's, so it cannot be sent again."""
    if reason.startswith("Origin checking failed"):
        logger.warning("A form came from another site than %s. If all do, set WEREWOLF_SITE_URL.", settings.SITE_URL)
    return render(request, "operations/stale_form.html", {"text": form_of(request)[0]}, status=403)


def form_of(request: HttpRequest) -> tuple[str, list[tuple[str, str]]]:
    """Returns a form's text and its other fields, or nothing if it cannot be read."""
    try:
        form = request.POST
    except (BadRequest, SuspiciousOperation, MultiPartParserError, UnreadablePostError):
        return "", []
    return form.get("text", ""), [(name, value) for name, values in form.lists() if name != "text" for value in values]
