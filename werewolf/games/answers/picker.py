"""The picker in a seat's private thread: its forms, and the message that one of them sends."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core import Ask, Pace, View
from werewolf.games.answers import abilities, private_messages, receipts
from werewolf.games.answers.interpret_message import NOBODY, WITHDRAW, choice_from
from werewolf.games.answers.unasked import is_asked_later
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.models import Player


class PickedMessage(NamedTuple):
    text: str
    fields: dict[str, str]


def picker(context: GameContext, player: Player) -> dict[str, Any]:
    """One form for each open question. A ballot's optional line is part of the ballot's form."""
    if not clock.takes_answers(context):
        return {}
    seen = context.view(player.seat)
    asks = [ask for ask in seen.asks if not ask.public]
    extra = _extra_line(seen)
    questions = [
        _question(context, seen, ask)
        | {"extra": extra and ask.id == seen.phase.ballot and _question(context, seen, extra)}
        for ask in asks
        if ask != extra
    ]
    asked = {ask.id for ask in (*asks, *seen.orders)}
    suggestions = [choice for choice in private_messages.open_suggestions(context, player) if choice.ask in asked]
    return {
        "game": context.game,
        "step": seen.step.serial,
        "has_rivals": context.is_composed and sum(bool(ask.excludes) for ask in asks) > 1,
        "questions": questions,
        "is_asked_later": is_asked_later(context, seen),
        "is_idle": seen.step.pace is Pace.NIGHT and player.seat in seen.alive and not seen.asks,
        "suggestions": [(choice, receipts.describe(context, choice, seen)) for choice in suggestions],
    }


def picked_message(context: GameContext, player: Player, form: Mapping[str, list[str]]) -> PickedMessage:
    """The message to the leader that a picker's form stands for, with a line for each answer."""
    seen, (main, *_others) = context.view(player.seat), form.get("ask") or [""]
    values = {main: form.get("target", [])}
    extra = _extra_line(seen)
    if extra and main == seen.phase.ballot and (value := form.get("extra", [""])[:1]) != [_value_of(extra)]:
        values[extra.id] = value
    lines, sent = [], {}
    for ask, chosen in values.items():
        choice = choice_from(context, ask, chosen)
        if ask not in context.rulebook.asks and ask not in context.rulebook.orders:
            continue
        if WITHDRAW in chosen:
            lines.append(_("Withdrawn: {ask}").format(ask=abilities.own_words(context, seen).ask(ask).label))
            sent[ask] = WITHDRAW
        elif choice.targets or NOBODY in chosen:
            text = form.get("text", [""])[0] if abilities.carries_text(context, ask) else ""
            lines.append(abilities.with_text(receipts.describe(context, choice, seen), text))
            sent[ask] = ",".join(map(str, choice.targets))
    if not sent:
        raise NotAllowed(_("Choose first, then send."))
    return PickedMessage("\n".join(lines), {"ask": " ".join(sent), "targets": " ".join(sent.values())})


def _extra_line(seen: View) -> Ask | None:
    if not any(ask.id == seen.phase.ballot and not ask.public for ask in seen.asks):
        return None
    return next((ask for ask in seen.asks if ask.may_be_empty and ask.id != seen.phase.ballot), None)


def _value_of(ask: Ask) -> str:
    """What the list for an optional line shows while nobody has touched it."""
    if ask.answer is None:
        return WITHDRAW
    return str(ask.answer.targets[0]) if ask.answer.targets else NOBODY


def _question(context: GameContext, seen: View, ask: Ask) -> dict[str, Any]:
    words = abilities.own_words(context, seen)
    return {
        "ask": ask,
        "words": words.ask(ask),
        "options": [(str(target), words.names([target], centre=ask.centre)) for target in ask.targets],
        "chosen": [str(target) for target in ask.answer.targets] if ask.answer else [],
        "value": _value_of(ask),
        "standing": words.receipt(ask, ask.answer.targets) if ask.answer else "",
        "may_withdraw": ask.answer is not None and (not ask.owed or ask.id in context.rules.takes_back.values()),
        "is_irreversible": seen.step.ends_when_answered or abilities.acts_at_once(context, seen, ask.id),
        "label": words.ask(ask).label if context.is_composed else "",
        "uses_left": abilities.uses_left(context, seen, ask),
        "longest_text": abilities.LONGEST_TEXT if abilities.carries_text(context, ask.id) else 0,
        "text": abilities.standing_text(context, seen, ask),
        "places": _places(ask) if context.is_composed and ask.count > 1 else [],
    }


def _places(ask: Ask) -> list[str]:
    """What stands in each place of an answer whose order matters."""
    return [str(target) for target in ask.answer.targets] if ask.answer else [""] * ask.count
