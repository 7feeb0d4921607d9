"""The leader's review of a night: what it comes to so far, his rulings, and the dawn."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

import game_core
from forum import actions as forum
from forum.markup import clean_text
from forum.models import Thread
from forum.policy import NotAllowed
from game_core import LEADER, Why
from game_core.events import Died, ResultPublished
from game_core.rulesets.composed import Effect, night_so_far, standing_rulings
from game_core.rulesets.composed.events import Acted, RoomOpenedByLeader, Told
from game_core.rulesets.composed.rulings import ADD_RESULT, CANCEL_ACTION, UNDO
from werewolf.accounts.models import User
from werewolf.desk.rulings import log_ruling
from werewolf.games.answers.own_roles import is_own_roles_choice
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game
from werewolf.games.results import progress
from werewolf.games.results.delivered_texts import NIGHT_RESULT, as_plain_text

LONGEST_RESULT = 1000


class ReviewedAction(NamedTuple):
    seat: int
    ask: str
    role: str
    sentence: str
    manual_text: str  # The role's message, if the leader decides what it does.
    may_cancel: bool


class StandingRuling(NamedTuple):
    undo: str
    seat: int
    key: str
    sentence: str
    is_lost: bool  # A result that will not be told, since its player dies first.


def is_night_open(context: GameContext) -> bool:
    """Whether there is a night whose dawn is still to come."""
    public = context.view()
    return not (public.phase.is_day or public.events(ResultPublished, phase=public.phase.number))


def actions_of(context: GameContext) -> list[ReviewedAction]:
    words, roles = context.words, context.view(LEADER).roles
    if not context.is_composed:
        return _answers_of(context)
    return [
        ReviewedAction(
            each.seat,
            each.ask,
            words.role(roles[each.seat]),
            words.sentence(Acted(each.seat, each.ask, each.sent, each.targets, each.failure)),
            words.role_description(roles[each.seat]) if each.does(Effect.MANUAL) else "",
            may_cancel=each.failure != "cancelled",
        )
        for each in night_so_far(context.log.state).actions
    ]


def _answers_of(context: GameContext) -> list[ReviewedAction]:
    seen, words = context.view(LEADER), context.words
    cancelled = {(each.seats[0], each.key) for each in standing_rulings(seen) if each.kind == CANCEL_ACTION}
    return [
        ReviewedAction(
            each.seat,
            each.ask,
            words.role(seen.roles[each.seat]),
            words.sentence(each),
            words.role_description(seen.roles[each.seat]) if is_own_roles_choice(seen, each, seen.phase.number) else "",
            may_cancel=(each.seat, each.ask) not in cancelled,
        )
        for each in seen.answers.values()
    ]


def rulings_of(context: GameContext, dawn: Sequence[game_core.Record]) -> list[StandingRuling]:
    texts = {str(each.about): as_plain_text(each.text) for each in context.game.rulings.filter(kind=NIGHT_RESULT)}
    dying = {each.event.seat for each in dawn if isinstance(each.event, Died)}
    told = {each.event.word for each in dawn if isinstance(each.event, Told)}
    return [
        StandingRuling(
            UNDO + each.kind,
            each.seats[0],
            each.key,
            f"{context.words.sentence(each)} {texts.get(each.key, '')}".strip(),
            is_lost=each.kind == ADD_RESULT and each.seats[0] in dying and each.key not in told,
        )
        for each in standing_rulings(context.log.state)
    ]


def opened_rooms(context: GameContext) -> list[tuple[str, Thread]]:
    """The rooms that a leader has opened, each with its players' names."""
    opened = {each.team: each.seats for each in context.view(LEADER).events(RoomOpenedByLeader)}
    rooms = context.game.rooms.filter(key__in=opened).select_related("thread").order_by("pk")
    return [(context.words.names(opened[room.key]), room.thread) for room in rooms]


@transaction.atomic
def rule(game_id: str, user: User, phase: int, kind: str, seats: Sequence[int], key: str, text: str) -> None:
    """Makes a ruling in the phase with this number. One that already stands is not made twice."""
    context = _lock_running(game_id)
    if context.view().phase.number != phase:
        raise NotAllowed(context.words.refusal(game_core.Refusal(Why.LATE)))
    if kind == ADD_RESULT:
        if not (text := clean_text(text).strip()):
            raise NotAllowed(_("Write the result first."))
        if len(text) > LONGEST_RESULT:
            raise NotAllowed(_("Write a result of up to {limit} characters.").format(limit=LONGEST_RESULT))
        same = context.game.rulings.filter(kind=NIGHT_RESULT, phase=phase, seat__in=seats, text=text).first()
        key = str(same.about if same else len(context.log.records))
    try:
        records = game_core.rule(context.log, kind, seats, key)
    except game_core.Refusal as refusal:
        raise NotAllowed(context.words.refusal(refusal)) from refusal
    if records[0].event in standing_rulings(context.log.state) or _is_open_already(context, records):
        return
    leader = forum.own_persona(user)
    with translation.override(context.game.language):
        log_ruling(context, leader, kind, context.words.sentence(records[0].event))
        if kind == ADD_RESULT and not same:
            log_ruling(context, leader, NIGHT_RESULT, text, seat=seats[0], about=int(key))
        progress.advance(context, records, leader=leader)


def _is_open_already(context: GameContext, records: Sequence[game_core.Record]) -> bool:
    rooms = context.view(LEADER).teams
    return any(isinstance(each.event, RoomOpenedByLeader) and each.event.team in rooms for each in records)


@transaction.atomic
def publish_dawn(game_id: str, step: int) -> None:
    """Ends the review with this serial."""
    context = _lock_running(game_id)
    if not context.is_under_review or context.view().step.serial != step:
        raise NotAllowed(_("No night is waiting for your review."))
    with translation.override(context.game.language):
        progress.close_step(context)


def _lock_running(game_id: str) -> GameContext:
    context = lock_game(game_id)
    if context.game.status != Game.Status.RUNNING:
        raise NotAllowed(_("That is not possible at this point in the game."))
    return context
