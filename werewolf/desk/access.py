"""Lets only a game's leaders into the desk. Everyone else gets a 404, whatever his rank."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache

from forum.access import checked_id
from werewolf.games.context import GameContext, visible_games

Page = Callable[..., HttpResponse]


def for_leaders(page: Page) -> Page:
    """Calls a view with the `GameContext` in place of its `game_id`."""

    @wraps(page)
    def guarded(request: HttpRequest, game_id: str, **rest: object) -> HttpResponse:
        if not request.user.is_authenticated:
            # The log-in returns with a GET, which the address of a form may not take.
            is_form = request.method == "POST"
            return redirect_to_login(reverse("desk:desk", args=[game_id]) if is_form else request.get_full_path())
        context = GameContext(
            get_object_or_404(visible_games(request.user), pk=checked_id(game_id), leaders=request.user)
        )
        if context.player_of(request.user):
            raise Http404
        return page(request, context, **rest)

    return never_cache(guarded)
