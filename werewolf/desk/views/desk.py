"""The desk itself, and the two moves that set a game going."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from forum.ids import random_id
from forum.policy import Refusal
from forum.views.signed_in import SignedIn
from game_core import LEADER
from werewolf.desk import absences, forecast, letters, overview, own_roles
from werewolf.desk.access import for_leaders
from werewolf.desk.corrections import CORRECTIONS
from werewolf.desk.storybook import Storybook, is_awaiting_story
from werewolf.games import dealing
from werewolf.games.announcing import describe_deck
from werewolf.games.models import Game
from werewolf.games.signups import lists_of
from werewolf.games.views.forms import refusals_as_messages
from werewolf.games.village import Village


@for_leaders
@require_safe
def desk(request: SignedIn, village: Village) -> HttpResponse:
    game, titles = village.game, overview.phase_titles(village)
    rulings = list(game.rulings.select_related("leader"))
    context: dict[str, Any] = {
        "game": game,
        "leaders": village.leaders,
        "invited": game.invitations.order_by("account__username").values_list("account__username", flat=True),
        "corrections": _corrections(village),
        "log": [(ruling, titles.get(ruling.phase, "")) for ruling in reversed(rulings)],
    }
    if game.status == Game.Status.SIGNUP:
        context |= _the_list(village)
    if game.log_head:
        context |= _the_village(village)
    if game.status == Game.Status.RUNNING:
        context |= _the_phase(village)
        context |= {"night_choices": own_roles.night_choices(village, rulings), "token": random_id()}
    elif not game.is_over:
        context["shelf"] = Storybook(village).opening()
    return render(request, "desk/desk.html", context)


@for_leaders
@require_POST
def deal(request: SignedIn, village: Village) -> HttpResponse:
    with refusals_as_messages(request):
        dealing.deal(village.game.pk)
        messages.success(request, _("The roles have been sent."))
    return redirect("desk:desk", village.game.pk)


@for_leaders
@require_POST
def start(request: SignedIn, village: Village) -> HttpResponse:
    with refusals_as_messages(request):
        dealing.start(village.game.pk)
        messages.success(request, _("The opening story is out, and the game has begun."))
    return redirect("desk:desk", village.game.pk)


def _corrections(village: Village) -> list[tuple[str, list[tuple[str, str, bool]]]]:
    groups = ((title, [kind for kind in kinds if kind.is_possible(village)]) for title, kinds in CORRECTIONS)
    return [
        (
            str(title),
            [(str(each.title), reverse(f"desk:{each.route}", args=[village.game.pk]), each.is_grave) for each in kinds],
        )
        for title, kinds in groups
        if kinds
    ]


def _the_list(village: Village) -> dict[str, Any]:
    lists, seated = lists_of(village), dealing.next_to_be_seated(village)
    context: dict[str, Any] = {
        "signups": [(signup, signup.account in seated) for signup in lists.playing + lists.reserves],
        "seat_count": len(seated),
    }
    try:
        return context | {"deck": describe_deck(village, dealing.deck_for(village, len(seated)))}
    except Refusal as refusal:
        return context | {"why_no_deal": str(refusal)}


def _the_village(village: Village) -> dict[str, Any]:
    seats = overview.seats_of(village)
    return {
        "seats": seats,
        "letters": letters.waiting_letters(village),
        "unconfirmed": [seat for seat in seats if not seat.player.has_confirmed],
        "centre": [village.words.role(card) for card in village.view(LEADER).centre],
    }


def _the_phase(village: Village) -> dict[str, Any]:
    seen, words, book = village.view(LEADER), village.words, Storybook(village)
    questions, outcome = overview.questions_of(village), forecast.coming_outcome(village)
    context = {
        "phase": words.phase(seen.phase),
        "step": seen.step,
        "step_name": words.step(seen.step),
        "is_night": not seen.phase.is_day,
        "shelf": book.of_phase(seen.phase),
        "unanswered": [question for question in questions if not question.answer],
        "answered": [question for question in questions if question.answer],
        "owe_post": [words.name(seat) for seat in seen.owes_post],
        "absentees": absences.absentees(village),
        "has_ballot": bool(seen.phase.ballot),
        "tally": overview.tally_of(village),
        "forecast": forecast.if_it_closed_now(village),
    }
    if is_awaiting_story(village.game):
        context["awaited"] = book.occasion(seen.phase.number, outcome.key if outcome else "")
    return context
