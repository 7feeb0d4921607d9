import re
from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse

from forum.access import readable_post_count
from forum.ids import ALPHABET, LENGTH
from forum.pages.paging import number_in

POLL = re.compile(rf"/t/([{ALPHABET}]{{{LENGTH}}})/news/")


class NoNewsMiddleware:
    """Most requests poll a public thread that has nothing new. This answers them before any session is loaded."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and (poll := POLL.fullmatch(request.path_info)):
            count = readable_post_count(AnonymousUser(), poll[1])
            if count is not None and count <= number_in(request.GET.get("after")):
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return self.get_response(request)
