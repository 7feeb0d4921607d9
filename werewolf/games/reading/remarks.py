"""The smaller things that a message may say: which question it answers, which cards, nobody, a bookmark, an excuse."""

import re
from collections.abc import Iterable

from werewolf.games.reading.clauses import SMALL_TALK, VERBS, Clause, split, tag
from werewolf.games.reading.intent import DOUBTS
from werewolf.games.reading.tokens import own_text, tokenize
from werewolf.games.reading.vocabulary import Kind, likely_language, pattern, vocabulary

# Which lists of words point at an ask. An ask that is not named here, such as a leader's own, has no wording.
_WORDINGS = {
    "hang": ("vote",),
    "vote": ("vote",),
    "final_vote": ("vote",),
    "break_tie": ("vote", "tie"),
    "eat": ("eat", "kill"),
    "kill": ("eat", "kill"),
    "shoot": ("shoot", "kill"),
    "take": ("shoot", "take"),
    "inspect": ("inspect",),
    "investigate": ("inspect",),
    **{ask: (ask,) for ask in ("peek", "protect", "bewitch", "couple", "swap")},
    "rob": ("rob", "swap"),
}
_CARDS = {1: "first_card", 2: "second_card", 3: "third_card"}
_MORE_THAN_WORDS = re.compile(r"\[(?!/?(?:[biu]|center|(?:colou?r|size)(?:=#?\w+)?)\])|://|www\.", re.IGNORECASE)
_TIME = re.compile(r"\d{1,2}[:.]\d\d")


def read_ask(text: str, ask_ids: Iterable[str], *, language: str) -> str | None:
    """The one open ask at which the wording points; None if it points at none or at several."""
    clauses = [clause for clause in _clauses(own_text(text), language) if not clause.kinds & {Kind.REPORT, Kind.LATER}]
    words = " | ".join(_words(clause) for clause in clauses if Kind.BECAUSE not in clause.kinds)
    asks = set(ask_ids)
    meant = {ask for ask in asks if any(pattern(wording).search(words) for wording in _WORDINGS.get(ask, ()))}
    if "peek" in meant or ("peek" in asks and len(read_numbers(text)) == 2):
        meant.add("peek")
        meant.discard("inspect")  # The centre cards are looked at with the same verbs.
    return meant.pop() if len(meant) == 1 else None


def read_numbers(text: str) -> list[int]:
    """The centre cards named, by number, rank or position, from low to high."""
    stated = (clause for clause in _clauses(_TIME.sub("", own_text(text))) if _is_stated(clause))
    words = " | ".join(_words(clause) for clause in stated if Kind.NOT not in clause.kinds)
    words = pattern("no_card").sub("", words)
    return [number for number, name in _CARDS.items() if pattern(name).search(words)]


def means_nobody(text: str) -> bool:
    """Whether the writer chooses to choose nobody: "niemand", "I pass"."""
    chooses_nobody = False
    for clause in filter(_is_stated, _clauses(own_text(text))):
        rest = [term.words for term in clause.terms if term.kind not in SMALL_TALK | VERBS | {Kind.ME, Kind.TO}]
        if pattern("nobody").fullmatch(" ".join(rest)):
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
    words = " ".join(map(_words, clauses))
    return bool(pattern("absent").search(words) or (pattern("sorry").search(words) and pattern("lapse").search(words)))


def _clauses(text: str, language: str = "") -> list[Clause]:
    tokens = tokenize(text)
    words = vocabulary(likely_language(tokens, language), "choice")
    return split(list(tag(tokens, words, 0, len(tokens) - 1)), tokens[-1].gap)


def _words(clause: Clause) -> str:
    return " ".join(term.words for term in clause.terms)


def _is_stated(clause: Clause) -> bool:
    return not (clause.asked or clause.supposed or clause.kinds & (DOUBTS - {Kind.WOULD}))
