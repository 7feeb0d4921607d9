"""What a message in a seat's private thread means, given what that seat is being asked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from django.utils import translation

from game_core import Ask, Choice, View
from werewolf.games.answers.abilities import acts_at_once, own_words
from werewolf.games.context import GameContext
from werewolf.games.reading.choices import last_word, read_message
from werewolf.games.reading.grammar import LANGUAGES, Labels, role_verbs
from werewolf.games.reading.statements import Statement

MOST_SUGGESTIONS = 6
NOBODY, WITHDRAW = "nobody", "withdraw"  # What a picker can send in place of a target.


@dataclass(frozen=True)
class Meaning:
    """How a message was read. One that is no attempt is just for the leader."""

    choices: tuple[Choice, ...] = ()
    withdrawn: tuple[str, ...] = ()  # The asks whose answer it takes back.
    doubts: tuple[Choice, ...] = ()  # What it may mean as well, to be asked back.
    named: tuple[str, ...] = ()  # The players whom it names, where that makes no choice.
    passed_over: tuple[str, ...] = ()  # The players whom it names beside its choices.
    is_attempt: bool = True  # It reads like an answer, whether or not a question is open.
    is_denial: bool = False  # It says no to the question that the site has just put.

    def merged_with(self, other: "Meaning") -> "Meaning":
        doubts = tuple(dict.fromkeys(self.doubts + other.doubts))[:MOST_SUGGESTIONS]
        return Meaning(self.choices + other.choices, self.withdrawn + other.withdrawn, doubts, self.named + other.named)


def picked(context: GameContext, fields: Mapping[str, str]) -> Meaning | None:
    """Returns the answers in the picker's own fields, which need no reading. A blank parts one from the next."""
    meaning = Meaning()
    lines = dict(zip(fields.get("ask", "").split(" "), fields.get("targets", "").split(" "), strict=False))
    for ask, targets in lines.items():
        if ask not in context.rulebook.asks and ask not in context.rulebook.orders:
            return None
        choice = choice_from(context, ask, targets.split(","))
        meaning = meaning.merged_with(Meaning(withdrawn=(ask,)) if targets == WITHDRAW else Meaning((choice,)))
    return meaning


def choice_from(context: GameContext, ask: str, numbers: Sequence[str]) -> Choice:
    """Builds a choice from a form's fields, without any number that is neither a seat nor a card."""
    rules = context.rules
    is_cards = any(verb.centre and verb.id == ask for verb in rules.verbs)
    possible = range(1, rules.centre_cards + 1) if is_cards else range(context.game.seat_count)
    targets = (int(number) for number in numbers[: rules.max_seats] if is_number(number))
    return Choice(ask, tuple(target for target in targets if target in possible))


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 6


def interpret_message(context: GameContext, seen: View, text: str, asked_back: Sequence[Choice]) -> Meaning:
    """Only this message is evidence, but for a plain yes or no to `asked_back`, which the site has just put."""
    asks = [ask for ask in seen.asks if not ask.public] or seen.late_asks
    message = read_message(
        text,
        context.names,
        sender=context.names[seen.seat or 0],
        language=context.game.language,
        former=context.former_names,
        labels=_labels(context, seen, [*asks, *seen.orders]),
        with_cards=any(ask.centre for ask in asks),
    )
    switches = _switches(context, asks, message.verbs)
    if message.is_verb_alone and len(switches) == 1:
        return Meaning(tuple(switches))
    if message.statements:
        meaning = _interpret_statements(context, seen, asks, message.statements)
        is_plain = len(message.statements) == 1 and message.statements[0].is_plain
        if seen.step.ends_when_answered and not is_plain:
            return replace(meaning, choices=(), doubts=meaning.choices + meaning.doubts)
        # What takes effect at once is never done on a reading alone.
        final = tuple(choice for choice in meaning.choices if acts_at_once(context, seen, choice.ask))
        others = tuple(choice for choice in meaning.choices if choice not in final)
        read = {name for statement in message.statements for name in statement.names}
        passed_over = tuple(name for name in message.mentioned if name not in read)
        # "Heal, and poison Ann" must not lose its first half.
        used = {cues for statement in message.statements for cues in statement.cues}
        unread = [cues for cues in message.verbs if cues not in used]
        doubts = tuple(dict.fromkeys((*final, *meaning.doubts, *_switches(context, asks, unread))))
        return replace(meaning, choices=others, doubts=doubts, passed_over=passed_over)
    if asked_back and message.reply is not None:
        if not message.reply:
            return Meaning(is_attempt=False, is_denial=True)
        return Meaning(tuple(asked_back)) if len(asked_back) == 1 else Meaning(doubts=tuple(asked_back))
    if message.reply and (offered := [Choice(ask.id, ()) for ask in asks if not ask.count and not ask.answer]):
        return Meaning(doubts=tuple(offered))
    # A vote that the reader missed must be one tap away, but nobody is offered a shot at whom he merely mentioned.
    mention = Statement(tuple((name,) for name in message.mentioned))
    asks = [ask for ask in asks if not acts_at_once(context, seen, ask.id)]
    guesses = [] if seen.step.ends_when_answered or not message.mentioned else _legal(context, asks, mention)
    doubts = tuple(dict.fromkeys((*switches, *guesses)))[:MOST_SUGGESTIONS]
    return Meaning(doubts=doubts, named=message.mentioned, is_attempt=False)


def _switches(context: GameContext, asks: Sequence[Ask], verbs: Sequence[frozenset[str]]) -> list[Choice]:
    """A yes to each ask without a target that one of these verbs points at."""
    return [Choice(ask.id, ()) for ask in asks if not ask.count and any(cues & _cues(context, ask) for cues in verbs)]


def _interpret_statements(context: GameContext, seen: View, asks: list[Ask], statements: list[Statement]) -> Meaning:
    meaning = Meaning()
    by_ask: dict[Ask, list[Statement]] = defaultdict(list)
    for statement in statements:
        fitting = _fitting(context, asks, statement)
        if len(fitting) == 1:
            by_ask[fitting[0]].append(statement)
        else:
            orders = _fitting(context, seen.orders, statement) if statement.cues else []
            meaning = meaning.merged_with(_doubt(context, fitting or orders or asks, statement))
    for ask, about_it in by_ask.items():
        last = last_word(about_it)
        assert last is not None
        has_rival = any(other.id in ask.excludes for other in by_ask)
        meaning = meaning.merged_with(_settle(context, ask, replace(last, is_sure=False) if has_rival else last))
    return meaning


def _fitting(context: GameContext, asks: Sequence[Ask], statement: Statement) -> list[Ask]:
    """The asks that the statement's verbs and the form of its targets allow."""
    fitting = [ask for ask in asks if all(cues & _cues(context, ask) for cues in statement.cues)]
    if statement.withdraws or not (statement.targets or statement.cards):
        fitting = [ask for ask in fitting if ask.answer] or fitting
    else:
        fitting = [ask for ask in fitting if ask.centre == bool(statement.cards)]
    # An optional second line does not get in the way of the ballot, while that is unanswered.
    main = [ask for ask in fitting if ask.owed or not ask.may_be_empty]
    return main if len(main) == 1 and main[0].answer is None else fitting


def _settle(context: GameContext, ask: Ask, statement: Statement) -> Meaning:
    options = _options(context, ask, statement)
    if not ask.count and not statement.withdraws:  # To name nobody declines it, and a name is no plain yes.
        return Meaning(doubts=tuple(options)) if options else Meaning(withdrawn=(ask.id,) * statement.is_sure)
    if statement.withdraws:
        standing = {context.names[seat] for seat in ask.answer.targets} if ask.answer and not ask.centre else set()
        is_about_it = not (statement.names and standing) or standing.issuperset(statement.names)
        return Meaning(withdrawn=(ask.id,)) if is_about_it and statement.is_sure else _doubt(context, [ask], statement)
    return Meaning(tuple(options)) if len(options) == 1 and statement.is_sure else _doubt(context, [ask], statement)


def _doubt(context: GameContext, asks: Sequence[Ask], statement: Statement) -> Meaning:
    doubts = _legal(context, asks, replace(statement, targets=()) if statement.withdraws else statement)
    return Meaning(doubts=tuple(doubts), named=() if doubts or statement.withdraws else statement.names)


def _legal(context: GameContext, asks: Sequence[Ask], statement: Statement) -> list[Choice]:
    return [
        choice
        for ask in asks
        for choice in _options(context, ask, statement)
        if (set(choice.targets) <= set(ask.targets) if choice.targets or not ask.count else _may_name_nobody(ask))
    ]


def _may_name_nobody(ask: Ask) -> bool:
    return ask.may_be_empty or (ask.answer is not None and not ask.owed)


def _options(context: GameContext, ask: Ask, statement: Statement) -> list[Choice]:
    """All that the statement could be as an answer to this ask."""
    if not ask.count:
        return [Choice(ask.id, ())] if statement.targets else []
    if not (statement.targets or statement.cards):
        return [Choice(ask.id, ())]
    if ask.centre:
        return [Choice(ask.id, tuple(sorted(set(statement.cards))))] if statement.cards else []
    if ask.count == 1:
        return [Choice(ask.id, (context.names.index(name),)) for name in statement.names]
    if len(statement.targets) != ask.count and not (ask.standing and len(statement.targets) == len(statement.names)):
        return []
    return [Choice(ask.id, tuple(map(context.names.index, names))) for names in product(*statement.targets)]


def _cues(context: GameContext, ask: Ask) -> set[str]:
    """A standing order shares the verbs of the ask that it answers beforehand."""
    words = context.rulebook.asks.get(ask.id) or context.words.ask(ask)
    return {_own_cue(ask), *words.cues.word_lists}


def _own_cue(ask: Ask) -> str:
    return f"label of {ask.id}"


def _labels(context: GameContext, seen: View, asks: Sequence[Ask]) -> Labels:
    """What the site itself calls these asks, in every language, so that a new one needs no word list."""
    labels, own = [], own_words(context, seen)
    for language in LANGUAGES:
        with translation.override(language):
            for ask in asks:
                words = context.words.ask(ask)
                labels += [(str(text), _own_cue(ask)) for text in (words.label, words.button, own.ask(ask).label)]
                labels += role_verbs(language, words.cues.word_lists)
    return tuple(labels)
