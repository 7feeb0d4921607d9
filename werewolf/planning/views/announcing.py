from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from forum.access import checked_id
from forum.actions.starting import writing_ban
from forum.models import Board
from forum.policy import NotAllowed
from game_core import RULESETS
from moderation.rights import may_lead
from werewolf.accounts.models import User
from werewolf.games.context import get_game
from werewolf.games.models import Game
from werewolf.planning import plans
from werewolf.planning.forms.plan import PlanForm
from werewolf.planning.forms.story import SetupNameForm, StorySection
from werewolf.planning.models import SavedSetup
from werewolf.planning.rulesets.composed import sharing
from werewolf.rulebook import RULEBOOKS, rulebook_for
from werewolf.rulebook.rulesets.composed import COMPOSED


@login_required
def announce(request: HttpRequest) -> HttpResponse:
    leader, ruleset = _member(request), request.GET.get("ruleset", "")
    # A ban that comes while the form is being filled in is told in the form, which keeps what was typed.
    obstacle = _obstacle(leader) or ("" if request.POST else writing_ban(leader))
    if obstacle or not (ruleset in RULEBOOKS or "setup" in request.GET):
        rulesets = [(rulebook, RULESETS[id]) for id, rulebook in RULEBOOKS.items()]
        variables = {"rulesets": rulesets, "saved_setups": leader.saved_setups.all(), "obstacle": obstacle}
        return render(request, "planning/choose.html", variables, status=403 if obstacle and request.POST else 200)
    saved = _saved(leader, request.GET["setup"]) if "setup" in request.GET else None
    form = PlanForm(Game(**saved.plan) if saved else plans.usual_game(leader, ruleset), _sent(request))
    try:
        if _is_submitted(request) and form.is_valid():
            stories = saved.stories if saved else {}
            if "save" not in request.POST:
                return redirect(plans.announce(leader, form.game.ruleset, form.plan(), stories))
            plans.save_plan(leader, form.game.ruleset, form.plan(), stories)
            messages.success(request, _("Saved. You will find it when you next announce a game."))
            return redirect("planning:announce")
    except NotAllowed as refusal:
        return _show(request, form, str(refusal))
    return _show(request, form)


@login_required
def edit(request: HttpRequest, game_id: str) -> HttpResponse:
    game = led_game(request, game_id)
    # A whole form that was overtaken by the deal is refused in words, not quietly cut down.
    is_whole = game.status == Game.Status.SIGNUP or "language" in request.POST
    form = (PlanForm if is_whole else StorySection)(game, _sent(request))
    try:
        if _is_submitted(request) and form.is_valid():
            plans.amend(game, form.plan())
            messages.success(request, _("The game has been changed."))
            return redirect(game)
    except NotAllowed as refusal:
        return _show(request, form, str(refusal))
    return _show(request, form)


@require_POST
@login_required(redirect_field_name=None)
def save_setup(request: HttpRequest, game_id: str) -> HttpResponse:
    game, form = led_game(request, game_id), SetupNameForm(request.POST)
    try:
        if not form.is_valid():
            raise NotAllowed(_("Give the setup a name of at most 120 characters."))
        plans.save_setup(_member(request), form.cleaned_data["name"], game)
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("Saved. You will find it when you next announce a game."))
    return redirect("planning:edit", game.pk)


@require_POST
@login_required(redirect_field_name=None)
def forget_setup(request: HttpRequest) -> HttpResponse:
    _saved(_member(request), request.POST.get("setup", "")).delete()
    return redirect("planning:announce")


def _show(request: HttpRequest, form: PlanForm | StorySection, refusal: str = "") -> HttpResponse:
    game = form.game
    variables: dict[str, object] = {"game": game, "rulebook": rulebook_for(game), "refusal": refusal}
    if not game._state.adding:
        variables["setup_name"] = SetupNameForm(initial={"name": game.title})
    if isinstance(form, StorySection):
        shared_text = sharing.as_text(game) if game.ruleset == COMPOSED.id else ""
        return render(request, "planning/retitle.html", variables | {"form": form, "shared_text": shared_text})
    variables |= {"form": form, "preview": form.preview(request.user.pk)}
    variables["has_errors"] = _is_submitted(request) and any(section.errors for section in form.sections)
    return render(
        request, "planning/preview.html" if "HX-Request" in request.headers else "planning/plan.html", variables
    )


def _sent(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _is_submitted(request: HttpRequest) -> bool:
    return request.method == "POST" and "preview" not in request.POST


def _obstacle(leader: User) -> str:
    if not may_lead(leader):
        return _("On this site only people chosen by the administrator may lead a game.")
    return (
        ""
        if Board.objects.filter(staff_only=False).exists()
        else _("A game needs a board, and the administrator has not made one yet.")
    )


def _member(request: HttpRequest) -> User:
    assert request.user.is_authenticated
    return request.user


def _saved(owner: User, setup_id: str) -> SavedSetup:
    return get_object_or_404(owner.saved_setups, pk=checked_id(setup_id))


def led_game(request: HttpRequest, game_id: str) -> Game:
    context = get_game(request.user, game_id)
    if context.game.is_practice or not context.is_led_by(request.user):
        raise Http404
    return context.game
