import re
from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse

from forum.ids import ALPHABET, LENGTH
from forum.pages.news import is_no_news

POLL = re.compile(rf"/t/([{ALPHABET}]{{{LENGTH}}})/news/")


class NoNewsMiddleware:
    """Answers a poll of a public thread that has nothing new, as most requests are, before any session is loaded."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        poll = POLL.fullmatch(request.path_info)
        if poll and request.method == "GET" and is_no_news(request, AnonymousUser(), poll[1]):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return self.get_response(request)
