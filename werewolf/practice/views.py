from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from forum.access import checked_id
from forum.ids import random_id
from forum.pages.paging import number_in
from forum.views.signed_in import SignedIn
from werewolf.games.models import Game
from werewolf.games.views.forms import game_form, refusals_as_messages
from werewolf.practice import moving
from werewolf.practice.clearing import IDLE_DAYS, clear_away
from werewolf.practice.starting import practice_games, roles_in, start_practice
from werewolf.rulebook import RULEBOOKS
from werewolf.rulebook.rulesets.composed import COMPOSED
from werewolf.rulebook.rulesets.composed.names import PRESET_NAMES


@require_http_methods(["GET", "HEAD", "POST"])
@login_required(login_url="account_signup")
def start(request: SignedIn) -> HttpResponse:
    user, form = request.user, request.POST
    if request.method == "POST":
        with refusals_as_messages(request):
            game = start_practice(user, form.get("ruleset", ""), form.get("part", ""), token=form.get("token", ""))
            if game.leaders.exists():
                return redirect("desk:desk", game.pk)
            return redirect("forum:thread", game.thread_id)
    variables = {
        "rulebooks": RULEBOOKS.values(),
        "presets": [
            (id, name, {card: COMPOSED.roles[card] for card in roles_in(id)}) for id, name in PRESET_NAMES.items()
        ],
        "games": practice_games(user),
        "token": random_id(),
        "idle_days": IDLE_DAYS,
    }
    return render(request, "practice/start.html", variables)


@game_form
def move_on(request: SignedIn, game_id: str) -> HttpResponse:
    game, step = _own_game(request, game_id), number_in(request.POST.get("step"))
    to_the_end = "to_the_end" in request.POST
    context = moving.move_on(game.pk, request.user, step, to_the_end=to_the_end)
    player = context.player_of(request.user)
    if player and moving.is_asked_in_between(context, request.user):
        return redirect(f"{player.thread.get_absolute_url()}?page=last#picker")
    return redirect(moving.story_after(context, None if to_the_end else step))


@game_form
def abandon(request: SignedIn, game_id: str) -> HttpResponse:
    clear_away(_own_game(request, game_id).pk)
    messages.success(request, _("The practice game has been deleted."))
    return redirect("practice:start")


def _own_game(request: SignedIn, game_id: str) -> Game:
    return get_object_or_404(practice_games(request.user), pk=checked_id(game_id))
