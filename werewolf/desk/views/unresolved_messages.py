"""Views in which a leader resolves a player's message or answers it in private."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from forum.access import checked_id
from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn
from game_core import Choice
from werewolf.desk import own_roles, unresolved_messages
from werewolf.desk.access import for_leaders
from werewolf.desk.corrections.answers import NOBODY
from werewolf.games.answers.interpret_message import is_number
from werewolf.games.context import GameContext
from werewolf.games.views.forms import refusals_as_messages


@for_leaders
@require_POST
def resolve(request: SignedIn, context: GameContext, message_id: str) -> HttpResponse:
    game_id, message_id, sent = context.game.pk, checked_id(message_id), request.POST
    targets = [each for each in sent.getlist("target") if each != NOBODY]
    with refusals_as_messages(request):
        if "dismiss" in sent:
            unresolved_messages.dismiss(game_id, message_id, [checked_id(each) for each in sent.getlist("also")])
        elif is_number(missed := sent.get("miss", "")):
            unresolved_messages.accept_excuse(game_id, request.user, message_id, int(missed))
            messages.success(request, _("The missed round is excused."))
        elif sent.get("ask") and all(map(is_number, targets)):
            choice = Choice(sent.get("ask", ""), tuple(map(int, targets)))
            unresolved_messages.enter_from_message(game_id, request.user, message_id, choice)
            messages.success(request, _("It is entered, and the player has been told."))
        else:
            raise NotAllowed(_("Choose first, then send."))
    return redirect("desk:desk", game_id)


@for_leaders
@require_POST
def private_answer(request: SignedIn, context: GameContext) -> HttpResponse:
    seat, text, token, position = (request.POST.get(name, "") for name in ("seat", "text", "token", "position"))
    try:
        if not is_number(seat):
            raise NotAllowed(_("Choose first, then send."))
        own_roles.answer_in_private(
            context.game.pk, request.user, int(seat), text, token, int(position) if is_number(position) else None
        )
    except NotAllowed as refusal:
        variables = {
            "game": context.game,
            "error": str(refusal),
            "seat": seat,
            "text": text,
            "token": token,
            "position": position,
        }
        return render(request, "desk/private_answer.html", variables, status=400)
    messages.success(request, _("Your answer has been sent in private."))
    return redirect("desk:desk", context.game.pk)
