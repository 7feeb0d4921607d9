"""What a message in a seat's private thread means, given what that seat is being asked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from django.utils import translation
from django.utils.translation import gettext as _

from game_core import Ask, Choice, Refusal, View, Why
from werewolf.games.answers.abilities import acts_at_once, own_words, uses_left
from werewolf.games.answers.unasked import subject_of, unasked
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
    refusals: tuple[str, ...] = ()  # Why an order in it cannot be carried out, nor stand for another.
    is_attempt: bool = True  # It reads like an answer, whether or not a question is open.
    is_denial: bool = False  # It says no to the question that the site has just put.

    def merged_with(self, other: "Meaning") -> "Meaning":
        doubts = tuple(dict.fromkeys(self.doubts + other.doubts))[:MOST_SUGGESTIONS]
        return Meaning(
            self.choices + other.choices,
            self.withdrawn + other.withdrawn,
            doubts,
            self.named + other.named,
            refusals=tuple(dict.fromkeys(self.refusals + other.refusals)),
        )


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
    asks = [ask if ask.count else replace(ask, targets=subject_of(seen, ask)) for ask in asks]
    closed = unasked(context, seen)
    message = read_message(
        text,
        context.names,
        sender=context.names[seen.seat or 0],
        language=context.game.language,
        former=context.former_names,
        labels=_labels(context, seen, [*asks, *seen.orders, *closed]),
        with_cards=any(ask.centre for ask in asks),
    )
    switches = _switches(context, asks, message.verbs)
    if message.is_verb_alone and len(switches) == 1:
        return Meaning(tuple(switches))
    stray = [cues for cues in message.verbs if not any(cues & _cues(context, ask) for ask in (*asks, *seen.asks))]
    hindered = {ask: why for ask, why in closed.items() if any(cues & _cues(context, ask) for cues in stray)}
    if message.is_verb_alone and hindered:
        return Meaning(refusals=tuple(hindered.values()))
    if message.statements:
        meaning = _interpret_statements(context, seen, asks, closed, message.statements)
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
        meaning = meaning.merged_with(Meaning(refusals=tuple(why for ask, why in hindered.items() if not ask.count)))
        return replace(meaning, choices=others, doubts=doubts, passed_over=passed_over)
    if asked_back and message.reply is not None:
        if not message.reply:
            return Meaning(is_attempt=False, is_denial=True)
        return Meaning(tuple(asked_back)) if len(asked_back) == 1 else Meaning(doubts=tuple(asked_back))
    if message.reply and (offered := [Choice(ask.id, ()) for ask in asks if not ask.count and not ask.answer]):
        return Meaning(doubts=tuple(offered))
    # A vote that the reader missed must be one tap away, but nobody is offered a shot at whom he merely mentioned.
    mention = Statement(tuple((name,) for name in message.mentioned))
    if mention.targets and (open_to_all := [ask for ask in asks if context.words.ask(ask).cues.is_any_name]):
        return _doubt(context, open_to_all, mention)
    # Nor an ability, if the verbs are all another's. Talk holds any verb, so the ballot stays on offer.
    asks = [
        ask
        for ask in asks
        if not acts_at_once(context, seen, ask.id)
        if not message.verbs
        or context.words.ask(ask).is_ballot
        or any(_may_mean(context, ask, cues) for cues in message.verbs)
    ]
    guesses = [] if seen.step.ends_when_answered or not message.mentioned else _legal(context, asks, mention)
    doubts = tuple(dict.fromkeys((*switches, *guesses)))[:MOST_SUGGESTIONS]
    refusals = tuple(hindered.values()) if message.mentioned else ()
    return Meaning(doubts=doubts, named=message.mentioned, refusals=refusals, is_attempt=False)


def _switches(context: GameContext, asks: Sequence[Ask], verbs: Sequence[frozenset[str]]) -> list[Choice]:
    """A yes to each ask without a target that one of these verbs points at."""
    return [Choice(ask.id, ()) for ask in asks if not ask.count and any(cues & _cues(context, ask) for cues in verbs)]


def _interpret_statements(
    context: GameContext, seen: View, asks: list[Ask], closed: Mapping[Ask, str], statements: list[Statement]
) -> Meaning:
    meaning = Meaning()
    by_ask: dict[Ask, list[Statement]] = defaultdict(list)
    for statement in statements:
        fitting = _fitting(context, asks, statement)
        hindrances = tuple(why for ask, why in closed.items() if statement.cues and _has_verbs(context, ask, statement))
        if len(fitting) == 1:
            # One of a few uses is not spent on a verb that fits another of the player's abilities as well.
            is_risky = hindrances and uses_left(context, seen, fitting[0]) is not None
            by_ask[fitting[0]].append(replace(statement, is_sure=False) if is_risky else statement)
        elif fitting := fitting or (_fitting(context, seen.orders, statement) if statement.cues else []):
            meaning = meaning.merged_with(_doubt(context, fitting, statement))
        else:
            meaning = meaning.merged_with(
                Meaning(refusals=hindrances) if hindrances else _misfit(context, seen, asks, statement)
            )
    for ask, about_it in by_ask.items():
        last = last_word(about_it)
        assert last is not None
        has_rival = any(other.id in ask.excludes for other in by_ask)
        meaning = meaning.merged_with(_settle(context, ask, replace(last, is_sure=False) if has_rival else last))
    return meaning


def _misfit(context: GameContext, seen: View, asks: Sequence[Ask], statement: Statement) -> Meaning:
    """An order that fits no ask is asked back as those that it may mean, and refused if it is plainly for another."""
    near = [ask for ask in (*asks, *seen.asks) if all(_may_mean(context, ask, cues) for cues in statement.cues)]
    if statement.cues and not near and seen.asks:
        return Meaning(refusals=(context.words.refusal(Refusal(Why.NOT_ASKED)),))
    return _doubt(context, [ask for ask in asks if ask in near], statement)


def _may_mean(context: GameContext, ask: Ask, cues: frozenset[str]) -> bool:
    """Whether a verb can stand for this ask. That of a ballot can for any, and any can for an ask that has none."""
    own = context.words.ask(ask).cues
    if not own.word_lists or cues & {*_cues(context, ask), *own.akin}:
        return True
    owners = [each for each in context.rulebook.asks.values() if cues.intersection(each.cues.word_lists)]
    return not owners or any(each.is_ballot for each in owners)


def _has_verbs(context: GameContext, ask: Ask, statement: Statement) -> bool:
    return all(cues & _cues(context, ask) for cues in statement.cues)


def _fitting(context: GameContext, asks: Sequence[Ask], statement: Statement) -> list[Ask]:
    """The asks that the statement's verbs and the form of its targets allow."""
    fitting = [ask for ask in asks if _has_verbs(context, ask, statement)]
    if statement.withdraws or not (statement.targets or statement.cards):
        fitting = [ask for ask in fitting if ask.answer] or fitting
    else:
        fitting = [ask for ask in fitting if ask.centre == bool(statement.cards)]
    # An optional second line does not get in the way of the ballot, while that is unanswered.
    main = [ask for ask in fitting if ask.owed or not ask.may_be_empty]
    return main if len(main) == 1 and main[0].answer is None else fitting


def _settle(context: GameContext, ask: Ask, statement: Statement) -> Meaning:
    options = _options(context, ask, statement)
    if not ask.count and not statement.withdraws:
        return _settle_yes_or_no(context, ask, statement, options)
    if statement.withdraws:
        standing = {context.names[seat] for seat in ask.answer.targets} if ask.answer and not ask.centre else set()
        is_about_it = not (statement.names and standing) or standing.issuperset(statement.names)
        return Meaning(withdrawn=(ask.id,)) if is_about_it and statement.is_sure else _doubt(context, [ask], statement)
    return Meaning(tuple(options)) if len(options) == 1 and statement.is_sure else _doubt(context, [ask], statement)


def _settle_yes_or_no(context: GameContext, ask: Ask, statement: Statement, options: list[Choice]) -> Meaning:
    """To name nobody declines it. A name is a yes only with the verb, and if the question is about that player."""
    if not statement.targets:
        return Meaning(withdrawn=(ask.id,) * statement.is_sure)
    if not options:
        why = _("This works only on: {names}.").format(names=context.words.names(ask.targets))
        return Meaning(refusals=(f"{context.words.ask(ask).label}: {why}",))
    is_yes = ask.targets and statement.cues and statement.is_sure and len(statement.names) == 1
    return Meaning(tuple(options)) if is_yes else Meaning(doubts=tuple(options))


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
        is_about_them = all(context.names[seat] in statement.names for seat in ask.targets)
        return [Choice(ask.id, ())] if statement.targets and is_about_them else []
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
