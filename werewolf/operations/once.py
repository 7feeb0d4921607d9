"""Lets a form that creates something act once, however often it is sent.

Each rendering of a page has a CSRF token of its own, so the same token with the same fields is the same form sent
again: a double tap, a reload, a retry on a bad line. That gets the first one's redirect, and the view does not run.
Only the last form sent to an address is remembered, so "lock, unlock, Back, lock" locks.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

# A post or a vote has a token of its own, and most other forms only set something.
ROUTES = {
    *("planning:announce", "planning:calendar", "forum:manage_boards", "table:open", "table:table"),
    *("moderation:report_post", "moderation:report", "moderation:member", "moderation:appeal"),
    *("desk:invitation", "practice:abandon", "forum:arrange", "games:order", "joining:rules"),
}
REMEMBERED_SECONDS = 10 * 60


class ActOnceMiddleware(MiddlewareMixin):
    """Calls the view itself, so it must come last."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if request.method != "POST" or route not in ROUTES:
            return None
        if "csrfmiddlewaretoken" not in request.POST or "HX-Request" in request.headers:
            return None
        if route == "planning:announce" and "preview" in request.POST:  # It creates nothing, so it holds no lock.
            return None
        last = _key(request.COOKIES.get(settings.CSRF_COOKIE_NAME), request.user.pk, request.get_full_path())
        key = _key(last, sorted(request.POST.lists()))
        # The cache is a table: a second tap waits at its row until the first has committed, with what it created.
        with transaction.atomic():
            if not cache.add(key, None, REMEMBERED_SECONDS) and (first := cache.get(key)):
                again = HttpResponseRedirect(first["address"])
                again.cookies = first["cookies"]  # The browser has dropped the first answer, and with it these.
                return again
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                if (earlier := cache.get(last)) not in (None, key):
                    cache.delete(earlier)
                cache.set(last, key, REMEMBERED_SECONDS)
                cache.set(key, {"address": response.url, "cookies": response.cookies}, REMEMBERED_SECONDS)
            else:
                cache.delete(key)
        return response


def _key(*parts: object) -> str:
    return "once:" + sha256(ascii(parts).encode()).hexdigest()
