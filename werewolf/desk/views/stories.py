"""Writing stories ahead, or for a result that waits."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from forum.actions.wording import read_post
from forum.policy import Refusal
from forum.views.signed_in import SignedIn
from werewolf.desk import forecast, storybook
from werewolf.desk.access import for_leaders
from werewolf.desk.rehearsal import rehearse
from werewolf.desk.storybook import ANY_OUTCOME, WAITS, Occasion, Storybook
from werewolf.games.understanding import is_number
from werewolf.games.views.forms import refusals_as_messages
from werewolf.games.village import Village
from werewolf.rulebook.stories import BLANKS, stock_story


@for_leaders
@require_safe
def stories(request: SignedIn, village: Village) -> HttpResponse:
    waits = [(minutes, _wait_label(minutes)) for minutes in _waits(village)]
    context = {"game": village.game, "shelves": Storybook(village).shelves(), "waits": waits}
    return render(request, "desk/stories.html", context)


@for_leaders
@require_http_methods(["GET", "HEAD", "POST"])
def story(request: SignedIn, village: Village) -> HttpResponse:
    game, named = village.game, request.GET.get("phase", "")
    phase, outcome = int(named) if is_number(named) else None, request.GET.get("outcome", "")
    found = Storybook(village).find(phase, outcome)
    if request.method != "POST" and not found:
        messages.error(request, _("That story can no longer be told. Choose another."))
        return redirect("desk:stories", game.pk)
    if found and "discard" in request.POST:
        storybook.discard_story(game.pk, phase, outcome)
        messages.success(request, _("The story has been thrown away."))
        return _back_without_draft(village)
    text = request.POST.get("text", found[1].story.text if found and found[1].story else "")
    context: dict[str, Any] = {"game": game, "text": text, "typed": request.method == "POST"}
    try:
        if request.method == "POST" and not (found and "rehearse" in request.POST):
            is_out = storybook.save_story(game.pk, request.user, phase, outcome, text)
            messages.success(request, _("The result is out, with your story.") if is_out else _("The story is saved."))
            return _back_without_draft(village)
        if text or request.method == "POST":
            context["rehearsal"] = rehearse(village, outcome, read_post(text)[0])
    except Refusal as refusal:
        context["error"] = str(refusal)
    if found:
        context |= {"shelf": found[0], **_aids(village, found[1])}
    return render(request, "desk/story.html", context, status=400 if "error" in context else 200)


@for_leaders
@require_POST
def publish(request: SignedIn, village: Village) -> HttpResponse:
    with refusals_as_messages(request):
        storybook.publish_with_stock_story(village.game.pk, request.POST.get("step", ""))
        messages.success(request, _("The result is out."))
    return redirect("desk:desk", village.game.pk)


@for_leaders
@require_POST
def story_wait(request: SignedIn, village: Village) -> HttpResponse:
    minutes = request.POST.get("minutes", "")
    if minutes in map(str, _waits(village)):
        storybook.set_story_wait(village.game.pk, int(minutes))
        messages.success(request, _("That holds from the next result on."))
    else:
        messages.error(request, _("Choose one of the waiting times."))
    return redirect("desk:stories", village.game.pk)


def _back_without_draft(village: Village) -> HttpResponse:
    """`sent` tells the composer to forget the copy that it keeps in the browser."""
    return redirect(reverse("desk:desk", args=[village.game.pk], query={"sent": 1}))


def _aids(village: Village, occasion: Occasion) -> dict[str, Any]:
    game = village.game
    aids: dict[str, Any] = {"occasion": occasion, "blanks": [f"{{{word}}}" for word in BLANKS[game.language]]}
    if occasion.outcome != ANY_OUTCOME:
        stock = stock_story(game.ruleset, occasion.outcome, game.language, village.view().phase.count)
        aids["stock"] = rehearse(village, occasion.outcome, stock)
    if storybook.is_awaiting_story(game) and occasion.phase in (None, village.view().phase.number):
        coming = forecast.coming_outcome(village)
        if coming and occasion.outcome in (coming.key, ANY_OUTCOME):
            aids["forecast"] = forecast.if_it_closed_now(village)
    return aids


def _waits(village: Village) -> list[int]:
    return sorted({*WAITS, village.game.story_wait_minutes})


def _wait_label(minutes: int) -> str:
    if not minutes:
        return _("Post a stock story on the minute")
    if minutes % 60:
        return ngettext("Wait {count} minute for me", "Wait {count} minutes for me", minutes).format(count=minutes)
    return ngettext("Wait {count} hour for me", "Wait {count} hours for me", minutes // 60).format(count=minutes // 60)
