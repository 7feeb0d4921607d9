"""The lines of the receipt that a private message gets."""

from collections.abc import Collection, Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game_core import Answered, Choice, View
from werewolf.games.answers.abilities import own_words, uses_left
from werewolf.games.answers.interpret_message import Meaning
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.deadlines.reminders import open_questions

QUESTION_MARK = "❓"


def describe(context: GameContext, choice: Choice, seen: View | None = None) -> str:
    """The message that the picker sends. With the seat's view, a standing order is called one."""
    words = own_words(context, seen) if seen else context.words
    order = seen and is_order(seen, choice.ask) and context.rulebook.orders[choice.ask]
    return f"{(order or words.ask(choice.ask)).label}: {words.targets(Answered(choice.ask, 0, choice.targets))}"


def is_order(seen: View, ask: str) -> bool:
    return any(order.id == ask for order in seen.orders) and all(each.id != ask for each in seen.asks)


def counted(text: str) -> str:
    return f"✅ [b]{text}[/b]"


def not_counted(why: str) -> str:
    return "⛔ [b]" + _("Not counted.") + f"[/b] {why}"


def text_sent_along(text: str) -> str:
    if text:
        return _("The text in your quote goes with it.")
    return _("No text goes with it. To send one, use the form.")


def until_when(context: GameContext, seen: View) -> list[str]:
    cutoff = clock.answer_cutoff(context)
    if not cutoff or seen.step.ends_when_answered:
        return []
    return [_("Counted. You can change it until {time}.").format(time=clock.format_time(context, cutoff))]


def question_back(context: GameContext, seen: View, meaning: Meaning) -> list[str]:
    doubts = meaning.doubts
    if not doubts:
        question = _("I read {names}, but that is not a complete choice.").format(names=", ".join(meaning.named))
    else:
        is_one_question = len({choice.ask for choice in doubts}) == 1 and len(doubts) > 1
        options = [
            context.words.names(choice.targets)
            if is_one_question
            else _("“{text}”").format(text=describe(context, choice, seen))
            for choice in doubts
        ]
        question = _("Did you mean {options}?").format(options=get_text_list(list(options), pgettext("choice", "or")))
    if len(doubts) != 1:
        advice = _("This has not been counted yet. Write again, or choose below.")
    elif seen.step.ends_when_answered:
        advice = _("This cannot be undone, so it has not been counted yet. Answer yes or no, or choose below.")
    else:
        advice = _("This has not been counted yet. Answer yes or no, or choose below.")
    return [f"{QUESTION_MARK} [b]{question}[/b]", advice]


def warning(text: str) -> str:
    return f"⚠️ {text}"


def passed_over(names: Sequence[str]) -> str:
    return warning(_("You also named {names}, but I did not read that as a choice.").format(names=", ".join(names)))


def passed_on(seen: View, meaning: Meaning) -> str:
    if meaning.is_denial:
        return "✉️ " + _("Then nothing changes. The leader has your message.")
    if all(ask.public for ask in seen.asks):
        return "✉️ " + _("Passed on to the leader.")
    if meaning.named:
        text = _("Passed on to the leader. You named {names}, but I did not read that as a vote or a choice.")
        return "✉️ " + text.format(names=", ".join(meaning.named))
    return "✉️ " + _("Passed on to the leader. I read no vote or choice in it.")


def what_stands(context: GameContext, seen: View, changed: Collection[str] = ()) -> list[str]:
    """Every answer of this seat but those that have just `changed`, and every question that has none."""
    words = own_words(context, seen)
    asks = [ask for ask in (*(seen.asks or seen.late_asks), *seen.orders) if ask.id not in changed]
    asks = [ask for ask in asks if not any(other in changed for other in ask.excludes)]
    lines = [
        _("Still counted: {answer}").format(answer=words.receipt(ask, ask.answer.targets)) for ask in asks if ask.answer
    ]
    waiting = [ask for ask in open_questions(seen) if ask in asks]
    scarce = [ask for ask in waiting if uses_left(context, seen, ask) is not None]
    for text, listed in (
        (_("Still to send in: {asks}."), [ask for ask in waiting if ask not in scarce]),
        (_("Yours to use or to keep: {asks}."), scarce),
    ):
        if listed:
            lines.append(text.format(asks=", ".join(str(words.ask(ask).label) for ask in listed)))
    return lines
