"""The public ballot, for those who want to see who voted when."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from forum.access import get_post
from werewolf.games.context import get_game
from werewolf.games.pages import tally
from werewolf.games.threads.owners import ThreadKind, owner_of


@require_safe
def votes(request: HttpRequest, game_id: str) -> HttpResponse:
    context = get_game(request.user, game_id)
    if not (context.has_public_votes and context.game.started_at):
        raise Http404
    days = [
        (context.words.phase(day.phase), tally.tally_of(context, day), *tally.movement(context, day))
        for day in reversed(tally.days_of(context))
    ]
    return render(request, "games/votes.html", {"game": context.game, "days": days})


@require_safe
def tally_at(request: HttpRequest, post_id: str) -> HttpResponse:
    post = get_post(request.user, post_id)
    owner = owner_of(post.thread)
    if owner is None or owner.kind is not ThreadKind.GAME:
        raise Http404
    context = get_game(request.user, owner.game_id)
    then = tally.view_at_post(context, post)
    variables = {
        "game": context.game,
        "post": post,
        "phase": context.words.phase(then.phase),
        "tally": tally.tally_of(context, then) if then.phase.public_ballot else None,
    }
    return render(request, "games/tally_at.html", variables)
