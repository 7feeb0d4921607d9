"""One page for every correction: choose, look at the consequences, give a reason, confirm."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn
from werewolf.desk.access import for_leaders
from werewolf.desk.corrections.correction import FOR_EVERYONE, Correction, ReasonForm, correct
from werewolf.games.context import GameContext
from werewolf.games.models import Game


@for_leaders
@require_http_methods(["GET", "HEAD", "POST"])
def correction(request: SignedIn, context: GameContext, kind: type[Correction]) -> HttpResponse:
    game_id, is_post = context.game.pk, request.method == "POST"
    sent, confirms = request.POST if is_post else request.GET, is_post and bool(request.POST.get("seen"))
    reason = ReasonForm(sent if confirms else None, initial={"reason": request.POST.get("reason", "")})
    variables: dict[str, Any] = {"kind": kind.title, "is_grave": kind.is_grave, "reason": reason}
    if reason.is_valid():
        try:
            correct(game_id, request.user, kind, sent, reason.cleaned_data["reason"])
        except NotAllowed as refusal:
            variables["error"], context = str(refusal), GameContext(Game.objects.get(pk=game_id))
        else:
            messages.success(request, _("Done, and added to the log."))
            return redirect("desk:desk", game_id)
    if kind.is_possible(context):
        variables["form"] = form = kind(context, sent)
        if form.is_valid():
            variables |= {"plan": form.planned, "seen": form.fingerprint}
            reason["reason"].help_text = FOR_EVERYONE if form.planned.is_public else kind.who_reads_the_reason
    return render(request, "desk/correction.html", variables | {"game": context.game}, status=400 if confirms else 200)
