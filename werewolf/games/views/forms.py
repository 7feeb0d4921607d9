"""Turns the refusals of a game's forms into messages for the user."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from forum.policy import NotAllowed


def game_form(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes a view take POST only.

    Someone whose session has ended hears that nothing was sent, and comes back to his game.
    """

    @wraps(view)
    def guarded(request: HttpRequest, game_id: str, **rest: str) -> HttpResponse:
        if request.user.is_authenticated:
            return view(request, game_id, **rest)
        return log_in_again(request, reverse("games:game", args=[game_id]))

    return require_POST(guarded)


def log_in_again(request: HttpRequest, then: str) -> HttpResponse:
    messages.warning(request, _("You were logged out, so nothing was sent. Log in, and send it again."))
    return redirect_to_login(then)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
