from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from werewolf.accounts.time_zones import browser_zone


class PreferencesMiddleware:
    """Shows each page in the person's own language and time zone, and to a visitor in the browser's."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            language, zone = request.user.language, request.user.time_zone
        else:
            language, zone = translation.get_language_from_request(request), browser_zone(request)
        request.LANGUAGE_CODE = language
        translation.activate(language)
        try:
            with timezone.override(zone):
                response = self.get_response(request)
        finally:
            # Not `override`, which would bring back the language that LocaleMiddleware leaves active.
            translation.deactivate()
        response.headers.setdefault("Content-Language", language)
        return response
