"""Messages that were not counted. What one meant is entered as of the time at which it was sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

import game_core
from forum import actions as forum
from forum.policy import NotAllowed
from game_core import LEADER, Answered, Ask, Choice
from game_core.events import StepOpened
from werewolf.accounts.models import User
from werewolf.desk.corrections.answers import entering, striking, target_options
from werewolf.desk.corrections.correction import make_move
from werewolf.desk.overview import phase_titles, unresolved_asks
from werewolf.desk.rulings import log_ruling
from werewolf.games.answers.receipts import describe
from werewolf.games.context import GameContext, lock_game
from werewolf.games.deadlines import clock
from werewolf.games.models import Game, UnresolvedMessage

MOST_SHOWN = 30


class Picker(NamedTuple):
    ask: str
    label: str
    places: range
    options: list[tuple[object, str]]


@dataclass(frozen=True)
class WaitingMessage:
    unresolved: UnresolvedMessage
    suggestions: list[tuple[Choice, str]]
    pickers: list[Picker]
    why_not: str  # Why no answer can be entered from it, if one was or might be meant.
    misses: list[tuple[int, str]]
    is_spent: bool  # It can no longer count as a choice, and is no excuse.


class WaitingMessages:
    """Judges any number of messages with one query, for the times of the answers that stand."""

    def __init__(self, context: GameContext) -> None:
        self.context, self.seen = context, context.view(LEADER)
        self.asks = unresolved_asks(context)
        entries = self.seen.entries
        self.phase_of_step = {
            each.event.step.serial: each.phase for each in entries if isinstance(each.event, StepOpened)
        }
        given = {
            each.event.key: each.position
            for each in entries
            if isinstance(each.event, Answered) and self.seen.answers.get(each.event.key) == each.event
        }
        times = dict(context.game.log.filter(position__in=given.values()).values_list("position", "at"))
        self.answered_at: dict[tuple[str, int | str], datetime] = {key: times[place] for key, place in given.items()}

    def open(self, unresolved: UnresolvedMessage) -> WaitingMessage:
        context, seat = self.context, unresolved.player.seat
        obstacles = {ask.id: self.why_not(unresolved, ask.id) for ask in self.asks if seat in ask.seats}
        askable = [ask for ask in self.asks if seat in ask.seats and not obstacles[ask.id]]
        meant = [Choice(ask, tuple(targets)) for ask, targets in unresolved.suggestions]
        legal = [
            each for each in meant if any(ask.id == each.ask and {*each.targets} <= {*ask.targets} for ask in askable)
        ]
        why_not = self.why_not(unresolved, meant[0].ask) if meant else next(iter(obstacles.values()), "")
        why_not = "" if legal or (askable and not meant) else why_not
        titles = phase_titles(context)
        return WaitingMessage(
            unresolved,
            [(choice, describe(context, choice)) for choice in legal],
            [
                Picker(ask.id, str(context.words.ask(ask).label), range(ask.count), target_options(context, ask, seat))
                for ask in askable
            ],
            why_not,
            [(phase, titles[phase]) for phase in self.seen.misses.get(seat, ()) if not meant],
            is_spent=unresolved.kind != UnresolvedMessage.Kind.EXCUSE and (bool(why_not) or context.game.is_over),
        )

    def why_not(self, unresolved: UnresolvedMessage, ask_id: str) -> str:
        """Why this message cannot count as an answer to this question; "" if it can."""
        is_overtaken = unresolved.kind == UnresolvedMessage.Kind.OVERTAKEN
        ask = next((ask for ask in self.asks if ask.id == ask_id and unresolved.player.seat in ask.seats), None)
        if self.phase_of_step.get(unresolved.step - is_overtaken) != self.seen.phase.number:
            return _("It was sent for a phase whose result is out. It can only count if you take that result back.")
        if ask is None:
            return _("That question is not open to this player now.")
        if not is_overtaken and clock.is_past(self._cutoff(ask), unresolved.sent_at):
            return _("It was sent after the deadline, so it cannot count as an answer in time.")
        rivals = [key for other in (ask.id, *ask.excludes) if (key := (other, ask.key[1])) in self.answered_at]
        if any(self.answered_at[key] >= unresolved.sent_at for key in rivals):
            return _("A later answer stands, and this message does not override it.")
        return (
            _("A final vote stands, and this message does not override it.") if ask.answer and ask.answer.final else ""
        )

    def _cutoff(self, ask: Ask) -> datetime | None:
        return clock.answer_cutoff(self.context) if ask.key in self.seen.asked else self.context.game.previous_cutoff


def count_waiting(context: GameContext) -> int:
    return UnresolvedMessage.objects.filter(player__game=context.game, is_handled=False).count()


def waiting_messages(context: GameContext, most: int | None = MOST_SHOWN) -> list[WaitingMessage]:
    """Lists the newest of the messages that wait for the leader, the oldest of them first."""
    waiting = UnresolvedMessage.objects.filter(player__game=context.game, is_handled=False).select_related(
        "player__persona", "post"
    )
    reader = WaitingMessages(context)
    newest = waiting.order_by("-sent_at", "-player__seat", "-post__number")[:most]
    return [reader.open(unresolved) for unresolved in reversed(newest)]


@transaction.atomic
def enter_from_message(game_id: str, user: User, message_id: str, choice: Choice) -> None:
    context, unresolved = _take(game_id, message_id)
    game, seat, since = context.game, unresolved.player.seat, len(context.log.records)
    if game.status != Game.Status.RUNNING:
        raise NotAllowed(_("Answers count only while the game runs."))
    if why_not := WaitingMessages(context).why_not(unresolved, choice.ask):
        raise NotAllowed(why_not)
    try:
        records = game_core.enter_answer(context.log, seat, *choice)
    except game_core.Refusal as refusal:
        raise NotAllowed(context.words.refusal(refusal)) from refusal
    leader = forum.own_persona(user)
    with translation.override(game.language):
        reason = _("That is what the message of {time} meant.").format(
            time=clock.format_time(context, unresolved.sent_at)
        )
        log_ruling(context, leader, "enter_answer", entering(context, seat, choice), reason, seat)
    make_move(context, records, leader, reason)
    game.log.filter(position=since).update(at=unresolved.sent_at)


@transaction.atomic
def accept_excuse(game_id: str, user: User, message_id: str, phase: int) -> None:
    context, unresolved = _take(game_id, message_id)
    seat, leader = unresolved.player.seat, forum.own_persona(user)
    try:
        records = game_core.strike_miss(context.log, seat, phase)
    except game_core.Refusal as refusal:
        raise NotAllowed(context.words.refusal(refusal)) from refusal
    with translation.override(context.game.language):
        reason = _("The excuse is accepted.")
        log_ruling(context, leader, "strike_miss", striking(context, seat, phase), reason, seat)
    make_move(context, records, leader, reason)


@transaction.atomic
def dismiss(game_id: str, message_id: str, others: Sequence[str] = ()) -> None:
    _take(game_id, message_id)
    UnresolvedMessage.objects.filter(pk__in=others, player__game=game_id).update(is_handled=True)


def _take(game_id: str, message_id: str) -> tuple[GameContext, UnresolvedMessage]:
    """Marks a message as handled. A refusal that follows undoes that, with the transaction."""
    context = lock_game(game_id)
    matching = UnresolvedMessage.objects.filter(pk=message_id, player__game=game_id)
    if not matching.filter(is_handled=False).update(is_handled=True):
        raise NotAllowed(_("That message has been dealt with already."))
    return context, matching.select_related("player").get()
