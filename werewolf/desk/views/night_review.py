"""The page on which a leader rules on a night and opens rooms."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn
from game_core import preview
from game_core.asks import AskWithdrawn
from game_core.rulesets.composed.events import Acted
from game_core.rulesets.composed.rulings import ADD_RESULT
from werewolf.desk import forecast, night_review
from werewolf.desk.access import for_leaders
from werewolf.games.answers.interpret_message import choice_from, is_number
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.rulebook.schedules import LATE


@for_leaders
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: SignedIn, context: GameContext) -> HttpResponse:
    if not context.takes_rulings or not context.game.started_at:
        return render(request, "desk/night_review.html", {"game": context.game})
    if request.method != "POST":
        return render(request, "desk/night_review.html", _page(context))
    game_id, sent = context.game.pk, request.POST
    number = int(sent["moment"]) if is_number(sent.get("moment", "")) else -1
    try:
        if sent.get("do") == "publish":
            night_review.publish_dawn(game_id, number)
            messages.success(request, _("The night's results are posted."))
            return redirect("desk:desk", game_id)
        if not (seats := choice_from(context, "", sent.getlist("seat")).targets):
            raise NotAllowed(_("Choose a player first."))
        kind, key, text = (sent.get(name, "") for name in ("do", "key", "text"))
        night_review.rule(game_id, request.user, number, kind, seats, key, text)
    except NotAllowed as refusal:
        variables = _page(GameContext(Game.objects.get(pk=game_id))) | {"error": refusal, "text": sent.get("text", "")}
        return render(request, "desk/night_review.html", variables, status=400)
    messages.success(request, _("Done, and added to the log."))
    if text.strip() and kind != ADD_RESULT:
        messages.warning(request, _("Your text has not been sent. It is still in its box."))
        variables = _page(GameContext(Game.objects.get(pk=game_id))) | {"text": text}
        return render(request, "desk/night_review.html", variables)
    return redirect("desk:review", game_id)


def _page(context: GameContext) -> dict[str, Any]:
    public, words = context.view(), context.words
    variables: dict[str, Any] = {
        "game": context.game,
        "phase": public.phase,
        "title": words.phase(public.phase),
        "step": public.step.serial,
        "living": [] if public.ended else [(seat, words.name(seat)) for seat in public.alive],
        "rooms": night_review.opened_rooms(context),
    }
    if public.ended or not night_review.is_night_open(context):
        return variables
    # Both stand in the list of actions: the second is how a cancelled answer is dropped.
    dawn = [each for each in preview(context.log) if not isinstance(each.event, Acted | AskWithdrawn)]
    return variables | {
        "is_night": True,
        "may_publish": context.is_under_review,
        "is_late": public.step.id == LATE,
        "actions": night_review.actions_of(context),
        "rulings": night_review.rulings_of(context, dawn),
        "dawn": forecast.lines_of(context, dawn),
    }
