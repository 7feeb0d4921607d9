"""Writing stories ahead, or for a result that waits."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from forum.actions.post_text import read_post
from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn
from werewolf.desk import forecast, story_slots
from werewolf.desk.access import for_leaders
from werewolf.desk.story_preview import preview_story
from werewolf.desk.story_slots import ANY_OUTCOME, WAITS, StorySlot, StorySlots
from werewolf.games.answers.interpret_message import is_number
from werewolf.games.context import GameContext
from werewolf.games.views.forms import refusals_as_messages
from werewolf.rulebook.stories import BLANKS, stock_story


@for_leaders
@require_safe
def stories(request: SignedIn, context: GameContext) -> HttpResponse:
    waits = [(minutes, _wait_label(minutes)) for minutes in _waits(context)]
    variables = {"game": context.game, "slot_groups": StorySlots(context).groups(), "waits": waits}
    return render(request, "desk/stories.html", variables)


@for_leaders
@require_http_methods(["GET", "HEAD", "POST"])
def story(request: SignedIn, context: GameContext) -> HttpResponse:
    game, named = context.game, request.GET.get("phase", "")
    phase, outcome = int(named) if is_number(named) else None, request.GET.get("outcome", "")
    found = StorySlots(context).find(phase, outcome)
    if request.method != "POST" and not found:
        messages.error(request, _("That story can no longer be told. Choose another."))
        return redirect("desk:stories", game.pk)
    stored = found[1].story if found else None
    text = request.POST.get("text", stored.text if stored else "")
    version = request.POST.get("version", "") if request.method == "POST" else story_slots.version_of(stored)
    variables: dict[str, Any] = {"game": game, "text": text, "typed": request.method == "POST", "version": version}
    try:
        if found and "discard" in request.POST:
            story_slots.discard_story(game.pk, request.user, phase, outcome, version)
            messages.success(request, _("The story has been discarded."))
            return _back_without_draft(context)
        if request.method == "POST" and not (found and "preview_story" in request.POST):
            is_out = story_slots.save_story(game.pk, request.user, phase, outcome, text, version)
            messages.success(request, _("The result is out, with your story.") if is_out else _("The story is saved."))
            return _back_without_draft(context)
        if text or request.method == "POST":
            variables["story_preview"] = preview_story(context, phase, outcome, read_post(text)[0])
    except story_slots.StoryChanged as changed:
        variables |= {"error": str(changed), "theirs": changed.story, "version": story_slots.version_of(changed.story)}
    except NotAllowed as refusal:
        variables["error"] = str(refusal)
    if found:
        variables |= {"slot_group": found[0], **_writing_aids(context, found[1])}
    return render(request, "desk/story.html", variables, status=400 if "error" in variables else 200)


@for_leaders
@require_POST
def publish(request: SignedIn, context: GameContext) -> HttpResponse:
    with refusals_as_messages(request):
        story_slots.publish_with_stock_story(context.game.pk, request.POST.get("step", ""))
        messages.success(request, _("The result is out."))
    return redirect("desk:desk", context.game.pk)


@for_leaders
@require_POST
def story_wait(request: SignedIn, context: GameContext) -> HttpResponse:
    minutes = request.POST.get("minutes", "")
    if minutes in map(str, _waits(context)):
        story_slots.set_story_wait(context.game.pk, int(minutes))
        messages.success(request, _("That applies from the next result on."))
    else:
        messages.error(request, _("Choose one of the waiting times."))
    return redirect("desk:stories", context.game.pk)


def _back_without_draft(context: GameContext) -> HttpResponse:
    """Redirects with `sent`, which tells the composer to forget the copy that it keeps in the browser."""
    return redirect(reverse("desk:desk", args=[context.game.pk], query={"sent": 1}))


def _writing_aids(context: GameContext, slot: StorySlot) -> dict[str, Any]:
    game = context.game
    aids: dict[str, Any] = {"slot": slot, "blanks": [f"{{{word}}}" for word in BLANKS[game.language]]}
    if slot.outcome != ANY_OUTCOME:
        stock = stock_story(context.rulebook, slot.outcome, game.language, context.view().phase.count)
        aids["stock"] = preview_story(context, slot.phase, slot.outcome, stock)
    if story_slots.is_awaiting_story(game) and slot.phase in (None, context.view().phase.number):
        coming = forecast.coming_outcome(context)
        if coming and slot.outcome in (coming.key, ANY_OUTCOME):
            aids["forecast"] = forecast.if_it_closed_now(context)
    return aids


def _waits(context: GameContext) -> list[int]:
    return sorted({*WAITS, context.game.story_wait_minutes})


def _wait_label(minutes: int) -> str:
    if not minutes:
        return _("Post a stock story right away")
    if minutes % 60:
        return ngettext("Wait {count} minute for me", "Wait {count} minutes for me", minutes).format(count=minutes)
    return ngettext("Wait {count} hour for me", "Wait {count} hours for me", minutes // 60).format(count=minutes // 60)
