"""Answers by private message. Every message is kept, and gets a receipt that says how it counted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

import game_core
from forum import actions as forum
from forum import rates
from forum.models import Post
from forum.policy import NotAllowed, PostAttempt
from game_core import Ask, Choice, Record, View, Why
from game_core.asks import Answered, OrderLeft
from game_core.withdrawing import AnswerWithdrawn
from werewolf.accounts.models import User
from werewolf.games.answers import abilities, receipts
from werewolf.games.answers.interpret_message import Meaning, interpret_message, picked
from werewolf.games.answers.own_roles import alert_leaders_of_choices
from werewolf.games.answers.timeliness import Timeliness, timeliness
from werewolf.games.context import GameContext, lock_game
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
    consequences: int = 0  # How many of the last records are what the answer brings about at once.


def judge_message(context: GameContext, player: Player, attempt: PostAttempt) -> MessageDecision:
    """Decides what a player's message does, and writes nothing."""
    seen = context.view(player.seat)
    meaning = picked(context, attempt.fields) or interpret_message(
        context, seen, attempt.source, _just_asked_back(context, player)
    )
    if not meaning.is_attempt:
        kind = UnresolvedMessage.Kind.EXCUSE if is_excuse(attempt.source) else UnresolvedMessage.Kind.MESSAGE
        warnings = map(receipts.warning, meaning.refusals)
        receipt = "\n".join([receipts.passed_on(seen, meaning), *warnings, *receipts.what_stands(context, seen)])
        return MessageDecision(receipt, unresolved_kind=kind, suggestions=meaning.doubts)
    return _why_not_now(context, seen, attempt, meaning) or _count(context, player, meaning, attempt.source)


def _count(context: GameContext, player: Player, meaning: Meaning, source: str) -> MessageDecision:
    """Each answer in the message counts or is refused by itself, and has its own line in the receipt."""
    seen = context.view(player.seat)
    records: list[Record] = []
    lines, refusals, changed = [], list(map(receipts.not_counted, meaning.refusals)), set()
    for ask, targets in (*meaning.choices, *((ask, None) for ask in meaning.withdrawn)):
        try:
            written, line = _answer(context, player, ask, targets)
        except NotAllowed as refusal:
            refusals.append(receipts.not_counted(str(refusal)))
        else:
            records += written
            lines.append(receipts.counted(line))
            changed.add(ask)
            if targets and abilities.carries_text(context, ask):
                lines.append(receipts.text_sent_along(abilities.text_in(source)))
            if abilities.acts_at_once(context, seen, ask):
                return MessageDecision(
                    "\n".join(lines), records, is_counted=True, is_first_answer=True, consequences=len(written) - 1
                )
    if any(not receipts.is_order(seen, ask) for ask in changed):
        lines += receipts.until_when(context, seen)
    is_unclear = bool(meaning.doubts or meaning.named)
    if not (changed or refusals or is_unclear):
        refusals.append(receipts.not_counted(_("Nothing has changed.")))
    lines += refusals + (receipts.question_back(context, seen, meaning) if is_unclear else [])
    # With a second question open, another name may have been meant as the answer to that.
    may_be_half = meaning.passed_over and any(not ask.public and ask.id not in changed for ask in seen.asks)
    lines += [receipts.passed_over(meaning.passed_over)] if may_be_half else []
    if refusals or is_unclear or may_be_half:
        lines += receipts.what_stands(context, seen, changed)
    return MessageDecision(
        "\n".join(lines),
        records,
        is_counted=bool(changed),
        is_first_answer=any(ask.id in changed and not _has_answered(seen, ask) for ask in seen.asks),
        unresolved_kind=UnresolvedMessage.Kind.UNCLEAR if is_unclear else "",
        suggestions=meaning.doubts,
    )


def _has_answered(seen: View, ask: Ask) -> bool:
    """Also if that answer was withdrawn, or answering and withdrawing in turn would escape the rate limit."""
    if any((verb, seen.seat) in seen.answers for verb in ask.excludes):
        return True
    withdrawn = seen.events(AnswerWithdrawn, phase=seen.phase.number)
    return ask.answer is not None or any(event.answer.key == ask.key for event in withdrawn)


def _answer(context: GameContext, player: Player, id: str, targets: Sequence[int] | None) -> tuple[list[Record], str]:
    """The records for one answer, and what its receipt says. No `targets` at all withdraws the one that stands."""
    seen, log, seat = context.view(player.seat), context.log, player.seat
    words = abilities.own_words(context, seen)
    ask = next((each for each in seen.asks if each.id == id), None)
    try:
        if receipts.is_order(seen, id):
            records = game_core.leave_order(log, seat, id, targets or ())
            return records, " ".join(words.sentence(record.event, you=seat) for record in records)
        if targets or ask is None or (targets is not None and (ask.may_be_empty or not ask.count)):
            return game_core.answer(log, seat, id, targets or (), step=seen.step.serial), words.receipt(
                id, targets or ()
            )
        if undo := next((verb for verb, undone in context.rules.takes_back.items() if undone == id), None):
            return game_core.answer(log, seat, undo, (), step=seen.step.serial), words.receipt(undo, ())
        label = words.ask(ask).label
        if ask.owed:
            raise NotAllowed(
                _("This one needs an answer: {ask}. You can change it, but not withdraw it.").format(ask=label)
            )
        if ask.answer is None:
            raise NotAllowed(
                _("There is nothing to withdraw: {ask}. Without an answer, you do nothing.").format(ask=label)
            )
        records = game_core.withdraw(log, seat, id, step=seen.step.serial)
    except game_core.Refusal as refusal:
        raise NotAllowed(words.refusal(refusal)) from refusal
    return records, words.sentence(records[0].event, you=seat)


@dataclass(frozen=True)
class RecordMessage:
    """Writes a message's answer to the game's log, and its receipt under the message."""

    context: GameContext
    player: Player
    attempt: PostAttempt
    decision: MessageDecision

    def run(self, post: Post) -> None:
        context, player, decision = self.context, self.player, self.decision
        answers = len(decision.records) - decision.consequences
        context.append(decision.records[:answers], post=post)
        private_results.notice(context, player, decision.receipt, read_by=[player.persona])
        if decision.is_counted:
            _resolve_messages(context, player, decision.records[:answers])
            tell_team(context, decision.records)
            alert_leaders_of_choices(context, decision.records)
        if decision.unresolved_kind:
            leave_for_leader(context, player, self.attempt, post, decision.unresolved_kind, decision.suggestions)
        if decision.consequences:
            progress.advance(context, decision.records[answers:])
        if decision.is_counted:
            progress.close_if_answered(context)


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


def open_suggestions(context: GameContext, player: Player, number: int | None = None) -> list[Choice]:
    """What this player's latest message may have meant; with a `number`, only if it has that one in its thread."""
    latest = Post.objects.filter(thread=player.thread_id, author=player.persona_id).order_by("-number").values("pk")[:1]
    messages = player.unresolved_messages.filter(step=context.view().step.serial, post__in=latest)
    asked_back = (messages.filter(post__number=number) if number else messages).first()
    return [Choice(ask, tuple(targets)) for ask, targets in asked_back.suggestions] if asked_back else []


def _just_asked_back(context: GameContext, player: Player) -> list[Choice]:
    """What a yes or no would be about: the site's question, as long as that is the last word in the thread."""
    last = Post.objects.filter(thread=player.thread_id).order_by("-number").first()
    if last is None or last.style != Post.Style.NOTICE or receipts.QUESTION_MARK not in last.source:
        return []
    return open_suggestions(context, player, number=last.number - 1)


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
    _resolve_messages(context, player, records)
    tell_team(context, records)


def tell_team(context: GameContext, records: Sequence[Record]) -> None:
    """A team has one answer, so its room sees who gave it."""
    for event in (record.event for record in records):
        answer = event.order if isinstance(event, OrderLeft) else event
        answer = event.answer if isinstance(event, AnswerWithdrawn) else answer
        if isinstance(answer, Answered) and answer.team:
            room = context.game.rooms.select_related("thread").get(key=answer.team)
            with translation.override(context.game.language):
                text = context.words.sentence(event)
            read_by = [*context.leaders, context.seated[answer.seat].persona]
            forum.publish(
                room.thread, context.game.narrator, text, style=Post.Style.NOTICE, quiet=True, read_by=read_by
            )


def _resolve_messages(context: GameContext, player: Player, records: Sequence[Record]) -> None:
    """An unclear message leaves the desk once its writer has since answered a question that it was about."""
    events = (each.event.order if isinstance(each.event, OrderLeft) else each.event for each in records)
    answered = {event.ask for event in events if isinstance(event, Answered)}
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
    options = meaning.choices + meaning.doubts
    about = {*(choice.ask for choice in options), *meaning.withdrawn}
    if meaning.refusals and not about:
        return _refused(context, seen, " ".join(meaning.refusals))
    if about and all(receipts.is_order(seen, ask) for ask in about):
        return None  # A standing order has no deadline.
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
    if not asks or any(ask.public and ask.id in about for ask in seen.asks):
        in_thread = _("Votes count only in the game thread, as a name in blue or red.")
        if context.has_free_votes:
            in_thread = _("Votes count only in the game thread.")
        return _refused(context, seen, in_thread if seen.asks else words.refusal(game_core.Refusal(Why.NOT_ASKED)))
    return None


def _refused(
    context: GameContext, seen: View, why: str, unresolved_kind: str = "", options: Sequence[Choice] = ()
) -> MessageDecision:
    lines = [receipts.not_counted(why), *receipts.what_stands(context, seen)]
    return MessageDecision("\n".join(lines), unresolved_kind=unresolved_kind, suggestions=options)
