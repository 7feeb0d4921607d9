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
from forum.policy import Attempt, Refusal
from game_core import Choice, Record, View, Why
from game_core.asks import Answered, OrderLeft
from werewolf.accounts.models import User
from werewolf.games import clock, progress, telling
from werewolf.games.models import Game, Letter, Player
from werewolf.games.reading import is_excuse
from werewolf.games.reminders import open_questions
from werewolf.games.timeliness import Timeliness, timeliness
from werewolf.games.understanding import Meaning, picked, understand
from werewolf.games.village import Village, lock_village


@dataclass
class Verdict:
    receipt: str
    records: Sequence[Record] = ()
    is_counted: bool = False
    letter: str = ""  # The kind under which it waits on the leader's desk, if it does.
    suggestions: Sequence[Choice] = field(default_factory=tuple)


def judge_message(village: Village, player: Player, attempt: Attempt) -> Verdict:
    """Decides what a player's message does, and writes nothing."""
    seen = village.view(player.seat)
    meaning = picked(village, attempt.fields) or understand(
        village, seen, attempt.source, open_suggestions(village, player)
    )
    if not meaning.is_attempt:
        kind = Letter.Kind.EXCUSE if is_excuse(attempt.source) else Letter.Kind.MESSAGE
        return Verdict(_passed_on(seen, meaning), letter=kind, suggestions=meaning.doubts)
    if refusal := _why_not_now(village, seen, attempt, meaning):
        return refusal
    if meaning.choice is None:
        return Verdict(_question_back(village, seen, meaning), letter=Letter.Kind.UNCLEAR, suggestions=meaning.doubts)
    ask, targets = meaning.choice
    try:
        records = game_core.answer(village.log, player.seat, ask, targets, step=seen.step.serial)
    except game_core.Refusal as refusal_by_the_rules:
        return _refused(village, seen, village.words.refusal(refusal_by_the_rules))
    attempt.spares_rate = any(each.id == ask and each.answer is None for each in seen.asks)
    return Verdict(_counted(village, seen, meaning.choice), records, is_counted=True)


def record_message(village: Village, player: Player, attempt: Attempt, post: Post, verdict: Verdict) -> None:
    village.append(verdict.records, post=post)
    telling.notice(village, player, verdict.receipt, read_by=[player.persona])
    if verdict.is_counted:
        _settle_letters(village, player)
        tell_team(village, verdict.records)
        progress.close_if_answered(village)
    elif verdict.letter:
        leave_letter(village, player, attempt, post, verdict.letter, verdict.suggestions)


def leave_letter(
    village: Village, player: Player, attempt: Attempt, post: Post, kind: str, suggestions: Sequence[Choice] = ()
) -> None:
    public = village.view()
    Letter.objects.create(
        player=player,
        post=post,
        kind=kind,
        phase=public.phase.number,
        step=public.step.serial,
        sent_at=attempt.arrived_at,
        suggestions=[[ask, list(targets)] for ask, targets in suggestions],
    )


def open_suggestions(village: Village, player: Player) -> list[Choice]:
    """What the site has just asked this player back about."""
    latest = Post.objects.filter(thread=player.thread_id, author=player.persona_id).order_by("-number").values("pk")[:1]
    asked_back = player.letters.filter(step=village.view().step.serial, post__in=latest).first()
    return [Choice(ask, tuple(targets)) for ask, targets in asked_back.suggestions] if asked_back else []


@transaction.atomic
def leave_order(game_id: str, user: User, order: str, targets: Sequence[int]) -> None:
    """Sets a standing order, or clears it with no targets."""
    village = lock_village(game_id)
    player = village.player_of(user)
    if player is None or village.game.status != Game.Status.RUNNING:
        raise Refusal(_("A standing order can be left by a player while the game runs."))
    try:
        records = game_core.leave_order(village.log, player.seat, order, targets)
    except game_core.Refusal as refusal:
        raise Refusal(village.words.refusal(refusal)) from refusal
    rates.spend(user, "message")
    village.append(records)
    receipt = " ".join(village.words.sentence(record.event, you=player.seat) for record in records)
    telling.notice(village, player, receipt, read_by=[player.persona])
    tell_team(village, records)


def tell_team(village: Village, records: Sequence[Record]) -> None:
    """A team has one answer, so its room sees who gave it."""
    for event in (record.event for record in records):
        answer = event.order if isinstance(event, OrderLeft) else event
        if isinstance(answer, Answered) and answer.team:
            room = village.game.rooms.select_related("thread").get(key=answer.team)
            with translation.override(village.game.language):
                text = village.words.sentence(event)
            read_by = [*village.leaders, village.seated[answer.seat].persona]
            forum.publish(
                room.thread, village.game.narrator, text, style=Post.Style.NOTICE, quiet=True, read_by=read_by
            )


def describe(village: Village, choice: Choice) -> str:
    """The message that the picker sends."""
    words = village.words
    return f"{words.ask(choice.ask).label}: {words.targets(Answered(choice.ask, 0, choice.targets))}"


def _settle_letters(village: Village, player: Player) -> None:
    """An unclear message leaves the desk once its writer has answered a question that it was about."""
    answered = {ask.id for ask in village.view(player.seat).asks if ask.answer}
    still_open = {ask.id for ask in open_questions(village.view(player.seat))}
    for letter in player.letters.filter(kind=Letter.Kind.UNCLEAR, step=village.view().step.serial, is_handled=False):
        about = {ask for ask, _targets in letter.suggestions}
        if about & answered or not (about or still_open):
            letter.is_handled = True
            letter.save(update_fields=["is_handled"])


def _why_not_now(village: Village, seen: View, attempt: Attempt, meaning: Meaning) -> Verdict | None:
    words, asks = village.words, [ask for ask in seen.asks if not ask.public]
    if village.game.status == Game.Status.DEALT:
        return _refused(village, seen, _("The game has not begun yet. Send it again after the opening story."))
    if seen.seat not in seen.alive and not asks:
        return _refused(village, seen, words.refusal(game_core.Refusal(Why.DEAD)))
    options = [meaning.choice] if meaning.choice else meaning.doubts
    late = words.refusal(game_core.Refusal(Why.LATE))
    match timeliness(village, attempt):
        case Timeliness.OVERTAKEN:
            text = _("It arrived in time, but the phase had just closed. It has been passed on to the leader.")
            return _refused(village, seen, text, Letter.Kind.OVERTAKEN, options)
        case Timeliness.STALE if asks and options:
            text = _("This page was opened for an earlier deadline. If you mean it for the one now, send it again.")
            return _refused(village, seen, text, Letter.Kind.UNCLEAR, options)
        case Timeliness.STALE | Timeliness.LATE:
            return _refused(village, seen, late)
    if not asks and seen.late_asks:
        return _refused(village, seen, late)
    if not asks or any(ask.public and meaning.choice and ask.id == meaning.choice.ask for ask in seen.asks):
        in_thread = _("Votes count only in the game thread, as a name in blue or red.")
        return _refused(village, seen, in_thread if seen.asks else words.refusal(game_core.Refusal(Why.NOT_ASKED)))
    return None


def _refused(village: Village, seen: View, why: str, letter: str = "", options: Sequence[Choice] = ()) -> Verdict:
    lines = ["⛔ [b]" + _("Not counted.") + f"[/b] {why}"]
    for ask in seen.asks or seen.late_asks:
        if ask.answer:
            lines.append(_("What stands: {answer}").format(answer=village.words.receipt(ask, ask.answer.targets)))
    return Verdict("\n".join(lines), letter=letter, suggestions=options)


def _counted(village: Village, seen: View, choice: Choice) -> str:
    lines = [f"✅ [b]{village.words.receipt(choice.ask, choice.targets)}[/b]"]
    cutoff = clock.answer_cutoff(village)
    if cutoff and not seen.step.ends_when_answered:
        lines.append(_("Counted. You can change it until {time}.").format(time=clock.spell(village, cutoff)))
    return "\n".join(lines)


def _question_back(village: Village, seen: View, meaning: Meaning) -> str:
    if not meaning.doubts:
        question = _("I read {names}, but that is no whole answer.").format(names=", ".join(meaning.named))
    else:
        is_one_question = len({choice.ask for choice in meaning.doubts}) == 1 and len(meaning.doubts) > 1
        options = [
            village.words.names(choice.targets) if is_one_question else f"“{describe(village, choice)}”"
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
