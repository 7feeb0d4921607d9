"""Reads which question a message answers, which cards it names, and whether it is a pass, bookmark or excuse."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from werewolf.games.reading.clauses import SMALL_TALK, VERBS, Clause, split, tag
from werewolf.games.reading.intent import DOUBTS
from werewolf.games.reading.tokens import own_text, tokenize
from werewolf.games.reading.vocabulary import Kind, likely_language, pattern, vocabulary

if TYPE_CHECKING:
    from werewolf.rulebook.terms import Cues

_CARDS = {1: "first_card", 2: "second_card", 3: "third_card"}
_CARD_PAIRS = {(1, 2): "first_two_cards", (2, 3): "last_two_cards", (1, 3): "outer_cards"}
_CHOOSING = VERBS - {Kind.LOOSE_VERB} | {Kind.VERDICT}
_MORE_THAN_WORDS = re.compile(r"\[(?!/?(?:[biu]|center|(?:colou?r|size)(?:=#?\w+)?)\])|://|www\.", re.IGNORECASE)
_TIME = re.compile(r"\d{1,2}[:.]\d\d")


def read_ask(text: str, asks: Mapping[str, "Cues"], *, language: str) -> str | None:
    """The one open ask at which the wording points; None if it points at none or at several."""
    clauses = [clause for clause in _clauses(own_text(text), language) if not clause.kinds & {Kind.REPORT, Kind.LATER}]
    clauses = [clause for clause in clauses if Kind.BECAUSE not in clause.kinds]
    # The clause that chooses comes first: "I vote for Ash, he is no seer".
    choosing = [clause for clause in clauses if clause.kinds & _CHOOSING and Kind.NOT not in clause.kinds]
    meant = _pointed_at(choosing, asks) or _pointed_at(clauses, asks)
    meant |= {ask for ask, cues in asks.items() if cues.cards and cues.cards == len(read_numbers(text))}
    meant -= {other for ask in meant for other in asks[ask].overrides}
    return meant.pop() if len(meant) == 1 else None


def _pointed_at(clauses: list[Clause], asks: Mapping[str, "Cues"]) -> set[str]:
    words = " | ".join(clause.words for clause in clauses)
    return {ask for ask, cues in asks.items() if any(pattern(name).search(words) for name in cues.word_lists)}


def read_numbers(text: str) -> list[int]:
    """The centre cards named, by number, rank or position, from low to high."""
    cards: list[int] = []
    correcting = False
    for clause in _clauses(_TIME.sub("", own_text(text))):
        correcting |= Kind.CORRECTION in clause.kinds
        is_choice = _is_stated(clause) and not clause.kinds & {Kind.NOT, Kind.OR}
        if is_choice and (named := _cards_in(clause.words)):
            cards, correcting = named if correcting else cards + named, False
    return sorted(set(cards))


def _cards_in(words: str) -> list[int]:
    if pattern("amount").search(words):  # "back in 2 hours"
        return []
    for cards, name in _CARD_PAIRS.items():
        if pattern(name).search(words):
            return list(cards)
    words = pattern("no_card").sub("", words)
    return [number for number, name in _CARDS.items() if pattern(name).search(words)]


def means_nobody(text: str) -> bool:
    """Whether the writer chooses to choose nobody: "niemand", "I pass"."""
    chooses_nobody = False
    for clause in filter(_is_stated, _clauses(own_text(text))):
        rest = [term.words for term in clause.terms if term.kind not in SMALL_TALK | VERBS | {Kind.ME, Kind.TO}]
        if pattern("not_yet").search(clause.words):
            continue
        if pattern("nobody").fullmatch(" ".join(rest)) or pattern("no_action").fullmatch(clause.words):
            chooses_nobody = True
        elif rest and clause.kinds & VERBS and Kind.NOT not in clause.kinds:
            return False
    return chooses_nobody


def is_bookmark(text: str) -> bool:
    """Whether a post is nothing but "tvp" or the like, and so cannot carry a hint to the players."""
    if len(text) > 200 or _MORE_THAN_WORDS.search(text):
        return False
    words = " ".join(token.word for token in tokenize(own_text(text))).strip()
    rest, count = pattern("bookmark").subn("", words)
    return bool(count) and not pattern("around_a_bookmark").sub("", rest).strip()


def is_excuse(text: str) -> bool:
    """Whether the writer apologises for being away or for a missed vote, or announces that he will be away."""
    clauses = [clause for clause in _clauses(own_text(text)) if not clause.asked and not clause.supposed]
    words = " ".join(clause.words for clause in clauses)
    return bool(pattern("absent").search(words) or (pattern("sorry").search(words) and pattern("lapse").search(words)))


def _clauses(text: str, language: str = "") -> list[Clause]:
    tokens = tokenize(text)
    words = vocabulary(likely_language(tokens, language), "choice")
    return split(list(tag(tokens, words, 0, len(tokens) - 1)), tokens[-1].gap)


def _is_stated(clause: Clause) -> bool:
    return not (clause.asked or clause.supposed or clause.kinds & (DOUBTS - {Kind.WOULD}))
