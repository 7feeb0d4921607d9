"""Sends visitors to the log-in while the whole site is for members. A new route is closed until it is listed here."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from forum.ids import is_id
from forum.models import Picture
from werewolf.accounts.joining.models import Admission

FRESH_SECONDS = 60
# How the names of the routes begin that visitors keep.
OPEN_ROUTES = (
    *("account_", "mfa_", "accounts:", "joining:", "privacy:policy", "privacy:imprint"),
    *("socialaccount_", "discord_", "google_"),
    *("table:", "push:", "operations:"),
    *("planning:feed", "forum:unsubscribe"),  # A member's own secret links.
    "forum:reply",  # It shows a visitor nothing, and keeps what was typed.
)


@dataclass
class _Remembered:
    is_on: bool = True
    until: float = float("-inf")


_remembered = _Remembered()


def is_on() -> bool:
    """Whether the site is for members only. Each process asks the database once a minute at most."""
    if time.monotonic() >= _remembered.until:
        remember(Admission.current().members_only)
    return _remembered.is_on


def remember(members_only: bool) -> None:
    _remembered.is_on, _remembered.until = members_only, time.monotonic() + FRESH_SECONDS


def _is_outside_threads(picture_id: str) -> bool:
    return is_id(picture_id) and Picture.objects.filter(pk=picture_id, thread=None).exists()


class MembersOnlyMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if request.user.is_authenticated or route.startswith(OPEN_ROUTES) or not is_on():
            return None
        if route == "forum:picture" and _is_outside_threads(kwargs["picture_id"]):
            return None  # Such as the logo. The view decides.
        is_page = request.method == "GET"
        to_log_in = redirect_to_login(request.get_full_path() if is_page else settings.LOGIN_REDIRECT_URL)
        if "HX-Request" in request.headers:
            return HttpResponse(status=403)  # A redirect would put the log-in page inside the open one.
        if text := request.POST.get("text"):
            return render(request, "forum/composer/logged_out.html", {"text": text, "log_in": to_log_in.url})
        return to_log_in
