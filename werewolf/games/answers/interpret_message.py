"""What a message in a seat's private thread means, given what that seat is being asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import get_language

from game_core import Ask, Choice, View
from werewolf.games import reading
from werewolf.games.context import GameContext

MOST_SUGGESTIONS = 6


@dataclass(frozen=True)
class Meaning:
    """How a message was read.

    At most one of `choice` and `doubts` is set. A message that is no attempt is just for the leader.
    """

    choice: Choice | None = None
    doubts: tuple[Choice, ...] = ()  # What it may mean, to be asked back.
    named: tuple[str, ...] = ()  # The players whom it names, where that does not make a choice.
    is_attempt: bool = False  # It reads like an answer, whether or not a question is open.


def picked(context: GameContext, fields: Mapping[str, str]) -> Meaning | None:
    """Returns the choice in the picker's own fields, which need no reading."""
    choice = choice_from(context, fields.get("ask", ""), fields.get("targets", "").split(","))
    return Meaning(choice, is_attempt=True) if choice.ask in context.rulebook.asks else None


def choice_from(context: GameContext, ask: str, numbers: Sequence[str]) -> Choice:
    """Builds a choice from a form's fields, without any number that is neither a seat nor a card."""
    rules = context.rules
    is_cards = any(verb.centre and verb.id == ask for verb in rules.verbs)
    possible = range(1, rules.centre_cards + 1) if is_cards else range(context.game.seat_count)
    targets = (int(number) for number in numbers[: rules.max_seats] if is_number(number))
    return Choice(ask, tuple(target for target in targets if target in possible))


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 6


def interpret_message(context: GameContext, seen: View, text: str, earlier_doubts: Sequence[Choice]) -> Meaning:
    """Reads a message in the game's language, or else in the one in which the writer uses the site."""
    for language in dict.fromkeys([context.game.language, get_language()]):
        if (meaning := _interpret_in(context, seen, text, earlier_doubts, language)).is_attempt:
            break
    return meaning


def _interpret_in(
    context: GameContext, seen: View, text: str, earlier_doubts: Sequence[Choice], language: str
) -> Meaning:
    asks = [ask for ask in seen.asks if not ask.public] or seen.late_asks
    sender = context.names[seen.seat or 0]
    pointed = reading.read_ask(text, {ask.id: context.rulebook.asks[ask.id].cues for ask in asks}, language=language)
    candidates = reading.read_name(text, context.names, sender=sender, language=language)
    if pointed is None and candidates:
        asks = _without_extra_lines(asks)
    readings = [
        choices
        for ask in asks
        if pointed in (None, ask.id) and (choices := _read(context.names, ask, text, sender, language))
    ]
    choices = [choice for each in readings for choice in each]
    if not choices:
        # The answer to "which of the two questions did you mean?" is a verb without a name.
        settled = [choice for choice in earlier_doubts if choice.ask == pointed]
        if len(settled) == 1 and not candidates:
            return Meaning(settled[0], is_attempt=True)
        named = candidates or reading.names_mentioned(text, context.names)
        # A vote that the reader missed must be one tap away.
        guesses = [Choice(ask.id, (context.names.index(name),)) for name in named for ask in asks if ask.count == 1]
        legal = [guess for guess in guesses if _is_legal(asks, guess)][:MOST_SUGGESTIONS]
        return Meaning(doubts=() if candidates else tuple(legal), named=tuple(named), is_attempt=bool(candidates))
    one_question = pointed is not None or len(asks) == 1 or _only_its_form_fits(asks, choices)
    if len(choices) == 1 and one_question and not _speaks_of_another_ask(context, asks, text, pointed, language):
        return Meaning(choices[0], is_attempt=True)
    legal = [choice for choice in choices if _is_legal(asks, choice)]
    return Meaning(doubts=tuple((legal or choices)[:MOST_SUGGESTIONS]), named=tuple(candidates), is_attempt=True)


def _read(names: list[str], ask: Ask, text: str, sender: str, language: str) -> list[Choice]:
    """What the text would be as an answer to this ask: one choice if it is clear, else those that it may be."""
    if ask.centre:
        numbers = reading.read_numbers(text)
        return [Choice(ask.id, tuple(numbers))] if numbers else []
    if ask.count > 1:
        found = reading.read_names(text, names, ask.count, sender=sender, language=language)
        return [Choice(ask.id, tuple(map(names.index, found.candidates)))] if found and found.complete else []
    if candidates := reading.read_name(text, names, sender=sender, language=language):
        return [Choice(ask.id, (names.index(name),)) for name in candidates]
    return [Choice(ask.id, ())] if ask.may_be_empty and reading.means_nobody(text) else []


def _without_extra_lines(asks: list[Ask]) -> list[Ask]:
    """Drops the optional asks while the one main ask is unanswered, so that a name alone answers that."""
    main = [ask for ask in asks if not ask.may_be_empty]
    return main if len(main) == 1 and main[0].answer is None else asks


def _only_its_form_fits(asks: Sequence[Ask], choices: Sequence[Choice]) -> bool:
    """Whether the text's form settles the ask: numbers can only mean cards, and a name only the other ask."""
    return len(asks) == 2 and sum(ask.centre for ask in asks) == 1 and len(choices) == 1


def _speaks_of_another_ask(
    context: GameContext, asks: Sequence[Ask], text: str, pointed: str | None, language: str
) -> bool:
    """Whether the wording belongs to an ask that is not open to this seat.

    A seer who asks for a role by day has not voted. People say "vote" of every choice, so that word is no sign.
    """
    if pointed:
        return False
    own = {ask.id for ask in asks}
    others = [{id: ask.cues} for id, ask in context.rulebook.asks.items() if id not in own and not ask.is_ballot]
    return any(reading.read_ask(text, other, language=language) for other in others)


def _is_legal(asks: Sequence[Ask], choice: Choice) -> bool:
    return any(ask.id == choice.ask and set(choice.targets) <= set(ask.targets) for ask in asks)
