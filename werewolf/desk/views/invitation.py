from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from forum.access import checked_id
from forum.views.signed_in import SignedIn
from werewolf.desk import invitations
from werewolf.desk.models import Invitation
from werewolf.games.views.forms import refusals_as_messages


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: SignedIn, game_id: str) -> HttpResponse:
    """Shows an invitation to the one who is invited, and to nobody else. Once accepted, it leads to the desk."""
    if request.user.led_games.filter(pk=checked_id(game_id)).exists():
        return redirect("desk:desk", game_id)
    invited = get_object_or_404(Invitation, game=checked_id(game_id), account=request.user)
    if "accept" in request.POST:
        with refusals_as_messages(request):
            invitations.accept(game_id, request.user)
            return redirect("desk:desk", game_id)
    elif "decline" in request.POST:
        invitations.decline(game_id, request.user)
        return redirect(invited.game)
    return render(request, "desk/invitation.html", {"game": invited.game, "invitation": invited})
