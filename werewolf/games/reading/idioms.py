"""Turns of phrase that choose a player although the grammar does not show it: "I want to know if Ash is a wolf"."""

from collections.abc import Iterable, Sequence

from werewolf.games.reading.clauses import SMALL_TALK, Clause, Term
from werewolf.games.reading.vocabulary import Kind, pattern

_UNSAID = SMALL_TALK - {Kind.BUT} | {Kind.WOULD, Kind.CORRECTION}
_DOUBTS = {Kind.NOT, Kind.MAYBE, Kind.LATER}


def choice_in(sentence: Sequence[Clause]) -> Term | None:
    if "?" in sentence[-1].end:
        return None
    named = _named(sentence)
    if len(named) == 1 and _is_certain(sentence) and pattern("choosing").match(_outline(sentence, _UNSAID)):
        return named[0]
    # These are said in few words, each of which counts: "I want Ash", "Ash for me".
    last = sentence[-1]
    is_brief = pattern("choosing_briefly").fullmatch(_outline([last], {Kind.SO, Kind.BUT, Kind.CORRECTION}))
    return named[-1] if is_brief and not last.supposed and not _is_reported(sentence[:-1]) else None


def replacement_in(sentence: Sequence[Clause]) -> Term | None:
    """B in "replace A with B"."""
    named = _named(sentence)
    if len(named) != 2 or "?" in sentence[-1].end or not _is_certain(sentence):
        return None
    return named[1] if pattern("replacing").match(_outline(sentence, _UNSAID)) else None


def _named(clauses: Iterable[Clause]) -> list[Term]:
    return [term for clause in clauses for term in clause.terms if term.names]


def _is_certain(clauses: Iterable[Clause]) -> bool:
    return not any(clause.kinds & _DOUBTS for clause in clauses)


def _is_reported(earlier: Sequence[Clause]) -> bool:
    return bool(earlier) and bool(pattern("citing").search(earlier[-1].words))


def _outline(clauses: Iterable[Clause], unsaid: Iterable[Kind]) -> str:
    left_out = set(unsaid)
    terms = (term for clause in clauses for term in clause.terms if term.kind not in left_out)
    return " ".join("NAME" if term.names else term.words for term in terms)
