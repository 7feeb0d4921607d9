"""The desk is for a game's leaders. To everyone else, whatever his rank, the game does not exist here."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from forum.access import checked_id
from forum.views.signed_in import SignedIn
from werewolf.games.models import Game
from werewolf.games.village import Village

Page = Callable[..., HttpResponse]


def for_leaders(page: Page) -> Page:
    """Calls a view with the village in place of its `game_id`."""

    @wraps(page)
    def guarded(request: SignedIn, game_id: str, **rest: object) -> HttpResponse:
        village = Village(get_object_or_404(Game, pk=checked_id(game_id), leaders=request.user))
        if village.player_of(request.user):
            raise Http404
        return page(request, village, **rest)

    return never_cache(login_required(guarded))
