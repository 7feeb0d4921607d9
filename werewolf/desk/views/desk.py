"""The leader's desk page, and the views that deal and start a game."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from forum.ids import random_id
from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn
from game_core import LEADER
from werewolf.desk import absences, forecast, overview, own_roles, unresolved_messages
from werewolf.desk.access import for_leaders
from werewolf.desk.corrections import CORRECTIONS
from werewolf.desk.story_slots import StorySlots, is_awaiting_story
from werewolf.games.context import GameContext
from werewolf.games.dealing import seating, short_deck, starting
from werewolf.games.models import Game
from werewolf.games.signup.announcing import describe_deck
from werewolf.games.signup.signups import lists_of
from werewolf.games.views.forms import refusals_as_messages


@for_leaders
@require_safe
def desk(request: SignedIn, context: GameContext) -> HttpResponse:
    game, titles = context.game, overview.phase_titles(context)
    rulings = list(game.rulings.select_related("leader"))
    variables: dict[str, Any] = {
        "game": game,
        "leaders": context.leaders,
        "invited": game.invitations.order_by("account__username").values_list("account__username", flat=True),
        "corrections": _corrections(context),
        "log": [(ruling, titles.get(ruling.phase, "")) for ruling in reversed(rulings)],
    }
    if game.status == Game.Status.SIGNUP:
        variables |= _the_list(context)
    if game.log_head:
        variables |= _the_players(context) | _the_messages(context, show_all=request.GET.get("messages") == "all")
    if game.status == Game.Status.RUNNING:
        variables |= _the_phase(context)
        variables |= {"night_choices": own_roles.night_choices(context, rulings), "token": random_id()}
    elif not game.is_over:
        variables["slot_group"] = StorySlots(context).opening()
    return render(request, "desk/desk.html", variables)


@for_leaders
@require_POST
def deal(request: SignedIn, context: GameContext) -> HttpResponse:
    with refusals_as_messages(request):
        seating.deal(context.game.pk)
        messages.success(request, _("The roles have been sent."))
    return redirect("desk:desk", context.game.pk)


@for_leaders
@require_POST
def start(request: SignedIn, context: GameContext) -> HttpResponse:
    with refusals_as_messages(request):
        starting.start(context.game.pk)
        messages.success(request, _("The opening story is out, and the game has begun."))
    return redirect("desk:desk", context.game.pk)


def _corrections(context: GameContext) -> list[tuple[str, list[tuple[str, str, bool]]]]:
    groups = ((title, [kind for kind in kinds if kind.is_possible(context)]) for title, kinds in CORRECTIONS)
    return [
        (
            str(title),
            [(str(each.title), reverse(f"desk:{each.route}", args=[context.game.pk]), each.is_grave) for each in kinds],
        )
        for title, kinds in groups
        if kinds
    ]


def _the_list(context: GameContext) -> dict[str, Any]:
    lists, seated = lists_of(context), seating.next_to_be_seated(context)
    variables: dict[str, Any] = {
        "signups": [(signup, signup.account in seated) for signup in lists.playing + lists.reserves],
        "seat_count": len(seated),
    }
    try:
        return variables | {"deck": describe_deck(context, short_deck.deck_for(context.game, len(seated)))}
    except NotAllowed as refusal:
        return variables | {"why_no_deal": str(refusal)}


def _the_players(context: GameContext) -> dict[str, Any]:
    seats = overview.seats_of(context)
    return {
        "seats": seats,
        "unconfirmed": [seat for seat in seats if not seat.player.has_confirmed],
        "centre": [context.words.role(card) for card in context.view(LEADER).centre],
    }


def _the_messages(context: GameContext, *, show_all: bool) -> dict[str, Any]:
    most = None if show_all else unresolved_messages.MOST_SHOWN
    shown = unresolved_messages.waiting_messages(context, most)
    hidden = unresolved_messages.count_waiting(context) - len(shown) if len(shown) == most else 0
    spent = [each.unresolved.pk for each in shown if each.is_spent]
    return {"unresolved_messages": shown, "messages_not_shown": hidden, "spent_messages": spent}


def _the_phase(context: GameContext) -> dict[str, Any]:
    seen, words, slots = context.view(LEADER), context.words, StorySlots(context)
    questions, outcome = overview.questions_of(context), forecast.coming_outcome(context)
    variables = {
        "phase": words.phase(seen.phase),
        "step": seen.step,
        "step_name": words.step(seen.step),
        "is_night": not seen.phase.is_day,
        "slot_group": slots.of_phase(seen.phase),
        "unanswered": [question for question in questions if not question.answer],
        "answered": [question for question in questions if question.answer],
        "owe_post": [] if context.is_composed else [words.name(seat) for seat in seen.owes_post],
        "may_rule": context.takes_rulings,
        "is_under_review": context.is_under_review,
        "absentees": absences.absentees(context),
        "idlers": (idlers := absences.idlers_of(context)),
        "overdue": [idler for idler in idlers if idler.is_overdue],
        "has_ballot": bool(seen.phase.ballot),
        "tally": overview.tally_of(context),
        "forecast": forecast.if_it_closed_now(context),
    }
    if is_awaiting_story(context.game):
        variables["awaited"] = slots.slot(seen.phase.number, outcome.key if outcome else "")
    return variables
