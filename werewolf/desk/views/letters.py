"""Dealing with what the players sent."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from forum.access import checked_id
from forum.policy import Refusal
from forum.views.signed_in import SignedIn
from game_core import Choice
from werewolf.desk import letters, own_roles
from werewolf.desk.access import for_leaders
from werewolf.desk.corrections.answers import NOBODY
from werewolf.games.understanding import is_number
from werewolf.games.views.forms import refusals_as_messages
from werewolf.games.village import Village


@for_leaders
@require_POST
def letter(request: SignedIn, village: Village, letter_id: str) -> HttpResponse:
    game_id, letter_id, sent = village.game.pk, checked_id(letter_id), request.POST
    targets = [each for each in sent.getlist("target") if each != NOBODY]
    with refusals_as_messages(request):
        if "dismiss" in sent:
            letters.dismiss(game_id, letter_id)
        elif is_number(missed := sent.get("miss", "")):
            letters.accept_excuse(game_id, request.user, letter_id, int(missed))
            messages.success(request, _("The miss is struck."))
        elif sent.get("ask") and all(map(is_number, targets)):
            choice = Choice(sent.get("ask", ""), tuple(map(int, targets)))
            letters.enter_from_letter(game_id, request.user, letter_id, choice)
            messages.success(request, _("The answer is entered, and the player is told."))
        else:
            raise Refusal(_("Choose first, then send."))
    return redirect("desk:desk", game_id)


@for_leaders
@require_POST
def private_answer(request: SignedIn, village: Village) -> HttpResponse:
    seat, text, token = (request.POST.get(name, "") for name in ("seat", "text", "token"))
    try:
        if not is_number(seat):
            raise Refusal(_("Choose first, then send."))
        own_roles.answer_in_private(village.game.pk, request.user, int(seat), text, token)
    except Refusal as refusal:
        context = {"game": village.game, "error": str(refusal), "seat": seat, "text": text, "token": token}
        return render(request, "desk/private_answer.html", context, status=400)
    messages.success(request, _("Your answer has been sent in private."))
    return redirect("desk:desk", village.game.pk)
