"""Refuses a request whose lane is full. These are WSGI applications that touch no database."""

from typing import Any, cast

from csp.middleware import CSPMiddleware
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy

from werewolf.operations.failure import form_of

WORDS = gettext_lazy("The site is too busy right now, so nothing was done. Try again in a few seconds.")
HEADERS = {"Retry-After": "5", "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def page(environ: dict[str, Any], start_response: Any) -> list[bytes]:
    """Answers with a page from which the same can be sent again."""
    request = WSGIRequest(environ)
    if "HX-Request" in request.headers or request.headers.get("Accept") == "application/json":
        return sentence(environ, start_response)
    with translation.override(translation.get_language_from_request(request)):
        return _send(cast(HttpResponse, CSPMiddleware(_page)(request)), start_response)


def sentence(environ: dict[str, Any], start_response: Any) -> list[bytes]:
    """Answers in plain text, which is cheap enough for the event loop."""
    with translation.override(translation.get_language_from_request(WSGIRequest(environ))):
        return _send(HttpResponse(str(WORDS), "text/plain; charset=utf-8", 503, headers=HEADERS), start_response)


def _page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"words": WORDS, "is_form": request.method == "POST", "query": request.GET.urlencode()}
    # A page cannot carry a file, and should not carry a password. On a reload the browser sends them again.
    if request.content_type == "application/x-www-form-urlencoded":
        text, others = form_of(request)
        if not any("password" in name for name, _value in others):
            context |= {"text": text, "others": others}
    return HttpResponse(render_to_string("operations/busy.html", context), status=503, headers=HEADERS)


def _send(response: HttpResponse, start_response: Any) -> list[bytes]:
    start_response(str(response.status_code), [*response.items(), ("Content-Length", str(len(response.content)))])
    return [response.content]
