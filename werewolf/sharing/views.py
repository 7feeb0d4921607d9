from django import forms
from django.contrib.auth.views import redirect_to_login
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from forum.access import checked_id, may_arrange
from forum.actions.starting import writing_ban
from forum.policy import NotAllowed
from moderation.rights import may_lead
from werewolf.accounts.joining import members_only
from werewolf.accounts.views import account_of, posted
from werewolf.rulebook import rulebook_for
from werewolf.sharing import queue


class PlanForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=120)
    starts_on = forms.DateField(label=_("Planned start"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    note = forms.CharField(
        label=_("What to expect"),
        help_text=_("Plain text, without formatting."),
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


def upcoming(request: HttpRequest, plan_id: str = "") -> HttpResponse:
    """The upcoming games, with a form for a new plan or for the reader's own with this id."""
    user, initial = request.user, {}
    if not user.is_authenticated and (plan_id or request.method == "POST"):
        return redirect_to_login(request.path)
    if "withdraw" in request.POST:
        queue.withdraw(account_of(request), checked_id(request.POST["withdraw"]))
        return redirect("sharing:upcoming")
    if plan_id:
        initial = model_to_dict(get_object_or_404(account_of(request).planned_games, pk=checked_id(plan_id)))
    form = PlanForm(posted(request), initial=initial)
    if form.is_valid():
        try:
            queue.plan(account_of(request), plan_id, **form.cleaned_data)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("sharing:upcoming")
    variables = {
        "games": [(game, rulebook_for(game)) for game in queue.signing_up_for(user)],
        "plans": queue.queue_for(user),
        "form": form if form.is_bound or (user.is_authenticated and may_lead(user)) else None,
        "ban": writing_ban(user) if user.is_authenticated and not form.is_bound else "",
        "is_editing": bool(plan_id),
        "may_withdraw_any": may_arrange(user),
        "has_feeds": not members_only.is_on(),
        "preview_title": _("Upcoming games"),
    }
    return render(request, "sharing/upcoming.html", variables)
