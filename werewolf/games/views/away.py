from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn
from werewolf.games.conduct.away import come_back, days_on_offer, describe, go_away, last_day_away, may_be_away
from werewolf.games.context import get_game
from werewolf.games.views.forms import refusals_as_messages


class AwayForm(forms.Form):
    last_day = forms.DateField(
        label=gettext_lazy("The last day on which you are away"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def away(request: SignedIn, game_id: str) -> HttpResponse:
    context = get_game(request.user, game_id)
    game, player = context.game, context.player_of(request.user)
    if player is None:
        raise Http404
    if "back" in request.POST:
        with refusals_as_messages(request):
            come_back(game.pk, request.user)
            messages.success(request, _("Welcome back."))
        return redirect(game)
    last_day = last_day_away(context, player)
    form = AwayForm(request.POST if request.method == "POST" else None, initial={"last_day": last_day})
    if form.is_valid():
        try:
            go_away(game.pk, request.user, form.cleaned_data["last_day"])
        except NotAllowed as refusal:
            form.add_error("last_day", str(refusal))
        else:
            messages.success(request, _("The player list now shows that you are away."))
            return redirect(game)
    earliest, latest = days_on_offer(context)
    form.fields["last_day"].widget.attrs |= {"min": earliest.isoformat(), "max": latest.isoformat()}
    variables = {
        "game": game,
        "form": form,
        "absence": describe(context, player),
        "may_be_away": may_be_away(context, player),
        "has_prods": context.house.idlers != "nothing",
    }
    return render(request, "games/away.html", variables)
