"""Answers by private message. Every message is kept, and gets a receipt that says how it counted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import translation
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

import game_core
from forum import actions as forum
from forum import rates
from forum.models import Post
from forum.policy import NotAllowed, PostAttempt
from game_core import Choice, Record, View, Why
from game_core.asks import Answered, OrderLeft
from werewolf.accounts.models import User
from werewolf.games.answers.interpret_message import Meaning, interpret_message, picked
from werewolf.games.answers.own_roles import alert_leaders_of_choices
from werewolf.games.answers.timeliness import Timeliness, timeliness
from werewolf.games.context import GameContext, lock_game
from werewolf.games.deadlines import clock
from werewolf.games.deadlines.reminders import open_questions
from werewolf.games.models import Game, Player, UnresolvedMessage
from werewolf.games.reading import is_excuse
from werewolf.games.results import private_results, progress


@dataclass(frozen=True)
class MessageDecision:
    """Says how a private message counts."""

    receipt: str
    records: Sequence[Record] = ()
    is_counted: bool = False
    is_first_answer: bool = False
    unresolved_kind: str = ""  # The kind under which it waits on the leader's desk, if it does.
    suggestions: Sequence[Choice] = field(default_factory=tuple)


def judge_message(context: GameContext, player: Player, attempt: PostAttempt) -> MessageDecision:
    """Decides what a player's message does, and writes nothing."""
    seen = context.view(player.seat)
    meaning = picked(context, attempt.fields) or interpret_message(
        context, seen, attempt.source, open_suggestions(context, player)
    )
    if not meaning.is_attempt:
        kind = UnresolvedMessage.Kind.EXCUSE if is_excuse(attempt.source) else UnresolvedMessage.Kind.MESSAGE
        return MessageDecision(_passed_on(seen, meaning), unresolved_kind=kind, suggestions=meaning.doubts)
    if refusal := _why_not_now(context, seen, attempt, meaning):
        return refusal
    if meaning.choice is None:
        return MessageDecision(
            _question_back(context, seen, meaning),
            unresolved_kind=UnresolvedMessage.Kind.UNCLEAR,
            suggestions=meaning.doubts,
        )
    ask, targets = meaning.choice
    try:
        records = game_core.answer(context.log, player.seat, ask, targets, step=seen.step.serial)
    except game_core.Refusal as refusal_by_the_rules:
        return _refused(context, seen, context.words.refusal(refusal_by_the_rules))
    is_first = any(each.id == ask and each.answer is None for each in seen.asks)
    return MessageDecision(_counted(context, seen, meaning.choice), records, is_counted=True, is_first_answer=is_first)


@dataclass(frozen=True)
class RecordMessage:
    """Writes a message's answer to the game's log, and its receipt under the message."""

    context: GameContext
    player: Player
    attempt: PostAttempt
    decision: MessageDecision

    def run(self, post: Post) -> None:
        context, player, decision = self.context, self.player, self.decision
        context.append(decision.records, post=post)
        private_results.notice(context, player, decision.receipt, read_by=[player.persona])
        if decision.is_counted:
            _resolve_messages(context, player)
            tell_team(context, decision.records)
            alert_leaders_of_choices(context, decision.records)
            progress.close_if_answered(context)
        elif decision.unresolved_kind:
            leave_for_leader(context, player, self.attempt, post, decision.unresolved_kind, decision.suggestions)


def leave_for_leader(
    context: GameContext,
    player: Player,
    attempt: PostAttempt,
    post: Post,
    kind: str,
    suggestions: Sequence[Choice] = (),
) -> None:
    public = context.view()
    UnresolvedMessage.objects.create(
        player=player,
        post=post,
        kind=kind,
        phase=public.phase.number,
        step=public.step.serial,
        sent_at=attempt.arrived_at,
        suggestions=[[ask, list(targets)] for ask, targets in suggestions],
    )


def open_suggestions(context: GameContext, player: Player) -> list[Choice]:
    """What the site has just asked this player back about."""
    latest = Post.objects.filter(thread=player.thread_id, author=player.persona_id).order_by("-number").values("pk")[:1]
    asked_back = player.unresolved_messages.filter(step=context.view().step.serial, post__in=latest).first()
    return [Choice(ask, tuple(targets)) for ask, targets in asked_back.suggestions] if asked_back else []


@transaction.atomic
def leave_order(game_id: str, user: User, order: str, targets: Sequence[int]) -> None:
    """Sets a standing order, or clears it with no targets."""
    context = lock_game(game_id)
    player = context.player_of(user)
    if player is None or context.game.status != Game.Status.RUNNING:
        raise NotAllowed(_("A standing order can be left by a player while the game runs."))
    try:
        records = game_core.leave_order(context.log, player.seat, order, targets)
    except game_core.Refusal as refusal:
        raise NotAllowed(context.words.refusal(refusal)) from refusal
    rates.spend(user, "message")
    context.append(records)
    receipt = " ".join(context.words.sentence(record.event, you=player.seat) for record in records)
    private_results.notice(context, player, receipt, read_by=[player.persona])
    tell_team(context, records)


def tell_team(context: GameContext, records: Sequence[Record]) -> None:
    """A team has one answer, so its room sees who gave it."""
    for event in (record.event for record in records):
        answer = event.order if isinstance(event, OrderLeft) else event
        if isinstance(answer, Answered) and answer.team:
            room = context.game.rooms.select_related("thread").get(key=answer.team)
            with translation.override(context.game.language):
                text = context.words.sentence(event)
            read_by = [*context.leaders, context.seated[answer.seat].persona]
            forum.publish(
                room.thread, context.game.narrator, text, style=Post.Style.NOTICE, quiet=True, read_by=read_by
            )


def describe(context: GameContext, choice: Choice) -> str:
    """The message that the picker sends."""
    words = context.words
    return f"{words.ask(choice.ask).label}: {words.targets(Answered(choice.ask, 0, choice.targets))}"


def _resolve_messages(context: GameContext, player: Player) -> None:
    """An unclear message leaves the desk once its writer has answered a question that it was about."""
    answered = {ask.id for ask in context.view(player.seat).asks if ask.answer}
    still_open = {ask.id for ask in open_questions(context.view(player.seat))}
    for message in player.unresolved_messages.filter(
        kind=UnresolvedMessage.Kind.UNCLEAR, step=context.view().step.serial, is_handled=False
    ):
        about = {ask for ask, _targets in message.suggestions}
        if about & answered or not (about or still_open):
            message.is_handled = True
            message.save(update_fields=["is_handled"])


def _why_not_now(context: GameContext, seen: View, attempt: PostAttempt, meaning: Meaning) -> MessageDecision | None:
    words, asks = context.words, [ask for ask in seen.asks if not ask.public]
    if context.game.status == Game.Status.DEALT:
        return _refused(context, seen, _("The game has not begun yet. Send it again after the opening story."))
    if seen.seat not in seen.alive and not asks:
        return _refused(context, seen, words.refusal(game_core.Refusal(Why.DEAD)))
    options = [meaning.choice] if meaning.choice else meaning.doubts
    late = words.refusal(game_core.Refusal(Why.LATE))
    match timeliness(context, attempt):
        case Timeliness.OVERTAKEN:
            text = _("It arrived in time, but the phase had just closed. It has been passed on to the leader.")
            return _refused(context, seen, text, UnresolvedMessage.Kind.OVERTAKEN, options)
        case Timeliness.STALE if asks and options:
            text = _("This page was opened for an earlier deadline. If you mean it for the one now, send it again.")
            return _refused(context, seen, text, UnresolvedMessage.Kind.UNCLEAR, options)
        case Timeliness.STALE | Timeliness.LATE:
            return _refused(context, seen, late)
    if not asks and seen.late_asks:
        return _refused(context, seen, late)
    if not asks or any(ask.public and meaning.choice and ask.id == meaning.choice.ask for ask in seen.asks):
        in_thread = _("Votes count only in the game thread, as a name in blue or red.")
        return _refused(context, seen, in_thread if seen.asks else words.refusal(game_core.Refusal(Why.NOT_ASKED)))
    return None


def _refused(
    context: GameContext, seen: View, why: str, unresolved_kind: str = "", options: Sequence[Choice] = ()
) -> MessageDecision:
    lines = ["⛔ [b]" + _("Not counted.") + f"[/b] {why}"]
    for ask in seen.asks or seen.late_asks:
        if ask.answer:
            lines.append(_("What stands: {answer}").format(answer=context.words.receipt(ask, ask.answer.targets)))
    return MessageDecision("\n".join(lines), unresolved_kind=unresolved_kind, suggestions=options)


def _counted(context: GameContext, seen: View, choice: Choice) -> str:
    lines = [f"✅ [b]{context.words.receipt(choice.ask, choice.targets)}[/b]"]
    cutoff = clock.answer_cutoff(context)
    if cutoff and not seen.step.ends_when_answered:
        lines.append(_("Counted. You can change it until {time}.").format(time=clock.format_time(context, cutoff)))
    return "\n".join(lines)


def _question_back(context: GameContext, seen: View, meaning: Meaning) -> str:
    if not meaning.doubts:
        question = _("I read {names}, but that is no whole answer.").format(names=", ".join(meaning.named))
    else:
        is_one_question = len({choice.ask for choice in meaning.doubts}) == 1 and len(meaning.doubts) > 1
        options = [
            context.words.names(choice.targets) if is_one_question else f"“{describe(context, choice)}”"
            for choice in meaning.doubts
        ]
        question = _("Did you mean {options}?").format(options=get_text_list(list(options), pgettext("choice", "or")))
    return f"❓ [b]{question}[/b]\n" + _("This has not been counted yet. Write again, or choose below.")


def _passed_on(seen: View, meaning: Meaning) -> str:
    if not any(not ask.public for ask in seen.asks):
        return "✉️ " + _("Passed on to the leader.")
    if meaning.named:
        text = _("Passed on to the leader. You named {names}, but I did not read that as a vote or a choice.")
        return "✉️ " + text.format(names=", ".join(meaning.named))
    return "✉️ " + _("Passed on to the leader. I read no vote or choice in it.")
