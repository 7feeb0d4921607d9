"""The public ballot, for those who want to see who voted when."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from forum.access import get_post
from werewolf.games.keepers import Part, keeper_of
from werewolf.games.pages import tally
from werewolf.games.village import get_village


@require_safe
def votes(request: HttpRequest, game_id: str) -> HttpResponse:
    village = get_village(request.user, game_id)
    if not (village.house.votes_in_colour and village.game.started_at):
        raise Http404
    days = [
        (village.words.phase(day.phase), tally.tally_of(village, day), *tally.movement(village, day))
        for day in reversed(tally.days_of(village))
    ]
    return render(request, "games/votes.html", {"game": village.game, "days": days})


@require_safe
def tally_at(request: HttpRequest, post_id: str) -> HttpResponse:
    post = get_post(request.user, post_id)
    keeper = keeper_of(post.thread)
    if keeper is None or keeper.part is not Part.SQUARE:
        raise Http404
    village = get_village(request.user, keeper.game_id)
    then = tally.view_at_post(village, post)
    context = {
        "game": village.game,
        "post": post,
        "phase": village.words.phase(then.phase),
        "tally": tally.tally_of(village, then) if then.phase.public_ballot else None,
    }
    return render(request, "games/tally_at.html", context)
