from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from forum.views.signed_in import SignedIn
from werewolf.games.context import get_game
from werewolf.games.models import Note
from werewolf.games.notebook import write_notes
from werewolf.games.views.forms import refusals_as_messages


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def notebook(request: SignedIn, game_id: str) -> HttpResponse:
    context = get_game(request.user, game_id)
    game, form, notes = context.game, request.POST, {}
    if request.method == "POST":
        seats: list[int | None] = [None, *range(len(context.seated))]
        notes = {seat: (form.get(f"mark-{seat}", ""), form.get(f"text-{seat}", "")) for seat in seats}
        with refusals_as_messages(request):
            write_notes(game, request.user, notes)
            messages.success(request, _("Your notes are saved."))
            return redirect("games:notebook", game.pk)
    else:
        notes = {note.seat: (note.mark, note.text) for note in game.notes.filter(account=request.user)}
    dead = context.view().dead
    rows = [
        (
            player,
            context.words.role(dead[player.seat].role) if player.seat in dead else "",
            *notes.get(player.seat, ("", "")),
        )
        for player in sorted(context.seated, key=lambda player: player.seat in dead)
    ]
    marks = [(Note.Mark.TRUSTED, _("Trusted")), (Note.Mark.UNSURE, _("Unsure")), (Note.Mark.SUSPECT, _("Suspect"))]
    variables = {"game": game, "rows": rows, "marks": marks, "general": notes.get(None, ("", ""))[1]}
    return render(request, "games/notebook.html", variables)
