"""Whether a post in a sign-up thread joins the game, leaves it, or asks for a place among the reserves."""

import re
from enum import StrEnum, auto
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from werewolf.games.reading.clauses import SMALL_TALK, Clause, split, tag
from werewolf.games.reading.tokens import own_text, tokenize, without_repeats
from werewolf.games.reading.vocabulary import Kind, entries, likely_language, pattern, vocabulary

_DOUBTS = {Kind.MAYBE, Kind.LATER, Kind.REPORT, Kind.QUESTION}
_LEFT_OUT = SMALL_TALK | {Kind.NOT, Kind.AFTER_ALL, Kind.THIS_TIME, Kind.WOULD, Kind.BECAUSE, Kind.OTHERWISE}
_COMMAND = re.compile(r"(?<![\w/])[/#!](in|out|join|leave|reserve)\b(?!/)", re.IGNORECASE)


class Signup(StrEnum):
    JOIN = auto()
    LEAVE = auto()
    RESERVE = auto()


def read_signup(text: str, *, language: str) -> Signup | None:
    tokens = tokenize(_COMMAND.sub(r" slash\1", own_text(text)))
    words = vocabulary(likely_language(tokens, language), "signup")
    clauses = split(list(tag(tokens, words, 0, len(tokens) - 1)), tokens[-1].gap)
    wish: Signup | None = None
    is_list = sum(":" in clause.end and _is_a_name(clause) for clause in clauses) > 1
    has_heading = any(map(_is_heading, clauses[:-2]))
    for index, clause in enumerate(clauses):
        previous = clauses[index - 1] if index else None
        following = clauses[index + 1] if index + 1 < len(clauses) else None
        said = _says(clause, previous) or (None if has_heading else _says_briefly(clause, previous, following))
        if is_list and previous and ":" in previous.end:
            continue
        if not said and (
            Kind.JOKE in clause.kinds or (not _core(clause) and {Kind.NOT, Kind.AFTER_ALL} <= clause.kinds)
        ):
            wish = None
        elif said and _is_meant(said, clause, previous, following):
            wish = _after(wish, said, clause, previous)
    return wish


def _core(clause: Clause) -> str:
    """The words that say what is wanted, without those that say how gladly or whether."""
    terms = [term for term in clause.terms if term.kind not in _LEFT_OUT]
    return " ".join(term.words for term in terms[bool(terms) and terms[0].kind == Kind.AND :])


def _all_words(clause: Clause) -> str:
    return " ".join(term.words for term in clause.terms)


def _says(clause: Clause, previous: Clause | None) -> Signup | None:
    core = _core(clause)
    if clause.terms[0].kind == Kind.THAT and previous and not _core(previous):
        core = core.partition(" ")[2]  # "Oczywiście, że gram"
    if pattern("not_about_playing").search(core):
        return None
    ways = (core, _all_words(clause))
    wishes = (Signup.RESERVE, Signup.LEAVE, Signup.JOIN)
    return next((wish for wish in wishes if any(map(pattern(wish).search, ways))), None)


def _says_briefly(clause: Clause, previous: Clause | None, following: Clause | None) -> Signup | None:
    """A word or two without an "I", which could as well be a line of somebody's list: "Reserve: Jo", "Jo - in"."""
    core = _core(clause)
    if ":" in clause.end and following and len(following.terms) < 4:
        return None
    if previous and (_is_heading(previous) or (previous.sentence == clause.sentence and _is_a_name(previous))):
        return None
    if following and following.sentence == clause.sentence and _core(following) and pattern("urging").fullmatch(core):
        return Signup.JOIN if Kind.ME in following.kinds else None  # "Doe mee, het is leuk!" speaks to the others.
    brief = next((wish for wish in Signup if pattern(f"brief_{wish}").fullmatch(core)), None)
    return brief or (Signup.JOIN if _is_misspelt_join(clause) else None)


def _is_a_name(clause: Clause) -> bool:
    if not clause.end.strip():
        return False
    return (
        len(clause.terms) < 4
        and clause.terms[-1].kind == Kind.UNKNOWN
        and (len(clause.terms) == 1 or "," not in clause.end)
    )


def _is_heading(clause: Clause) -> bool:
    return (":" in clause.end and "\n" in clause.end) or clause.terms[-1].words.isdigit()


def _is_misspelt_join(clause: Clause) -> bool:
    stock_words = " ".join(entries("often_misspelt")).split()
    if any(term.kind == Kind.ORDINARY and term.words not in stock_words for term in clause.terms):
        return False  # A real word is no slip of the finger: "ik doe er mee".
    typed = without_repeats(_core(clause).replace(" ", ""))
    return 5 < len(typed) < 30 and bool(
        process.extractOne(typed, _stock_phrases(), scorer=OSA.distance, score_cutoff=1)
    )


@cache
def _stock_phrases() -> list[str]:
    return [without_repeats(phrase.replace(" ", "")) for phrase in entries("often_misspelt")]


def _is_meant(said: Signup, clause: Clause, previous: Clause | None, following: Clause | None) -> bool:
    """Whether the writer says it of himself, of this game, and for certain."""
    neighbours = [other for other in (previous, following) if other and other.sentence == clause.sentence]
    if clause.asked or clause.kinds & _DOUBTS or _is_cited(clause, bool(neighbours)):
        return False
    if any(map(_is_a_doubt, neighbours)):
        return False
    if previous in neighbours and previous and Kind.REPORT in previous.kinds and ":" in previous.end:
        return False
    if following in neighbours and following and said == Signup.JOIN and _is_busy_with(clause, following):
        return False
    if said == Signup.RESERVE:
        return True  # A reserve always comes with an "if": "I could step in if somebody drops out."
    objection = following.kinds if following and following.terms[0].kind == Kind.BUT else set()
    if Kind.WOULD in clause.kinds:
        is_polite = Kind.PLEASE in clause.kinds or bool(pattern("polite_join").search(_core(clause)))
        return is_polite and not objection and not clause.supposed
    only_wishes = Kind.NOT in objection and said == Signup.JOIN and pattern("wishing").search(_all_words(clause))
    return not clause.supposed and not only_wishes  # "I want to play, but I can't."


def _is_cited(clause: Clause, has_neighbours: bool) -> bool:
    """As in 'The words "I'm in" will do'."""
    subject = next((term for term in clause.terms if term.kind == Kind.ME or term.is_quoted), None)
    return subject is not None and subject.is_quoted and (has_neighbours or subject is not clause.terms[0])


def _is_a_doubt(clause: Clause) -> bool:
    """A "maybe" or a "next time" that stands by itself, and so belongs to the clause beside it."""
    doubts = [term.words for term in clause.terms if term.kind in (Kind.MAYBE, Kind.LATER)]
    return clause.kinds <= (_LEFT_OUT | _DOUBTS) - {Kind.NOT} and any(
        not pattern("hoping").fullmatch(words) for words in doubts
    )


def _is_busy_with(clause: Clause, following: Clause) -> bool:
    """As in "Ich bin dabei, die Regeln zu lesen"."""
    both = " ".join(term.words for term in (*clause.terms[-1:], *following.terms))
    return bool(pattern("busy_with").match(both))


def _after(wish: Signup | None, said: Signup, clause: Clause, previous: Clause | None) -> Signup | None:
    """What the post wants once this clause is added to what it wanted so far."""
    if Kind.NOT in clause.kinds:
        if said != Signup.JOIN:
            return None if wish == said else wish
        if wish in (Signup.LEAVE, Signup.RESERVE):
            return wish
        return Signup.LEAVE if Kind.AFTER_ALL in clause.kinds else None
    if said == Signup.RESERVE and wish == Signup.JOIN:
        fallback = clause.supposed or Kind.OTHERWISE in clause.kinds | (previous.kinds if previous else set())
        return wish if fallback or clause.terms[0].kind == Kind.OR else said
    if wish == Signup.RESERVE and Kind.AFTER_ALL not in clause.kinds:
        return wish
    if (
        said == Signup.LEAVE
        and Kind.THIS_TIME in clause.kinds
        and Kind.AFTER_ALL not in clause.kinds
        and pattern("declining").search(_core(clause))
    ):
        return wish if wish == Signup.LEAVE else None
    return said
