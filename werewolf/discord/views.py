from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from forum.models import Board
from forum.policy import NotAllowed
from werewolf.desk.access import for_leaders
from werewolf.discord import news, webhooks
from werewolf.discord.models import AllowedBoard, Webhook
from werewolf.games.context import GameContext
from werewolf.games.models import Game


@login_required
@never_cache
def for_site(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise Http404
    closed = Board.objects.exclude(pk__in=news.public_boards())
    if "boards" in request.POST:
        webhooks.allow_boards(board for board in closed if board.pk in request.POST.getlist("board"))
        messages.success(request, _("The site's settings are saved."))
        return redirect("discord:site")
    allowed = set(AllowedBoard.objects.values_list("board", flat=True))
    return _page(request, None, {"closed_boards": closed, "allowed": allowed})


@for_leaders
def for_game(request: HttpRequest, context: GameContext) -> HttpResponse:
    if context.game.is_practice:
        raise Http404
    return _page(request, context.game, {"is_silent": not news.announced_games().filter(pk=context.game.pk).exists()})


def _page(request: HttpRequest, game: Game | None, variables: dict[str, Any]) -> HttpResponse:
    if request.method == "POST":
        try:
            if "remove" in request.POST:
                webhooks.disconnect(game)
            else:
                webhooks.connect(game, request.POST.get("address", "").strip())
        except NotAllowed as refusal:
            variables |= {"refusal": str(refusal), "typed": request.POST.get("address", "")}
        else:
            return redirect(request.path)
    webhook = Webhook.objects.filter(game=game).first()
    return render(request, "discord/webhook.html", {"game": game, "webhook": webhook, **variables})
