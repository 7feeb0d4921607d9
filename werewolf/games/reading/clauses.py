"""Words grouped into clauses, each of which knows whether it is asked, supposed or stated."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from werewolf.games.reading.tokens import Token
from werewolf.games.reading.vocabulary import Kind, Vocabulary, pattern

SENTENCE_END = re.compile(r"[!?\n]|(?<!\.)\.(?!\.)")
CLAUSE_END = re.compile(r"[!?\n.,;:()…–—]|\s-|-\s|[\u2600-\u27bf\U0001f300-\U0001faff]")
_OPENING_QUOTE = re.compile(r"(?<!@)[\"„“«'‘]$")
# These govern a second "I" as well: "I don't think I'll vote".
_REACHING_ON = {Kind.NOT, Kind.MAYBE, Kind.WOULD, Kind.IF, Kind.THAT, Kind.OR, Kind.QUESTION, Kind.REPORT, Kind.LATER}
VERBS = frozenset({Kind.VERB, Kind.LOOSE_VERB, Kind.MY_VERB, Kind.LAST_VERB, Kind.CHANGE})
SMALL_TALK = frozenset(
    {
        Kind.FILLER,
        Kind.PLEASE,
        Kind.HELLO,
        Kind.GOODBYE,
        Kind.SO,
        Kind.BUT,
        Kind.REQUEST,
        Kind.THIS_TIME,
        Kind.PARTICLE,
        Kind.ARTICLE,
        Kind.MODAL,
    }
)


@dataclass(slots=True, eq=False)
class Term:
    """A word, a listed phrase or a name."""

    kind: Kind
    words: str
    gap: str
    names: tuple[str, ...] = ()  # Several when the spelling fits more than one player.
    guessed: bool = False  # Shortened or misspelt, or everyday.
    everyday: bool = False  # It may as well be the ordinary word: "Morgen!"

    @property
    def is_quoted(self) -> bool:
        return bool(_OPENING_QUOTE.search(self.gap[-2:]))


@dataclass(slots=True, eq=False)
class Clause:
    terms: list[Term]
    sentence: int
    end: str = ""  # The punctuation after it.
    asked: bool = False
    supposed: bool = False
    kinds: set[Kind] = field(default_factory=set)

    @property
    def words(self) -> str:
        return " ".join(term.words for term in self.terms)


def tag(tokens: Sequence[Token], words: Vocabulary, start: int, limit: int) -> Iterator[Term]:
    while start < limit:
        kind, end = words.phrase_at(tokens, start, limit)
        yield Term(kind, " ".join(token.word for token in tokens[start:end]), tokens[start].gap)
        start = end


def split(terms: Sequence[Term], ending: str) -> list[Clause]:
    clauses: list[Clause] = []
    for index, term in enumerate(terms):
        following = terms[index + 1] if index + 1 < len(terms) else None
        if term.kind == Kind.UNKNOWN and _is_addressed(term, terms[index - 1] if index else None, following):
            term.kind = Kind.FILLER
        if not clauses:
            clauses.append(Clause([], 0))
        elif CLAUSE_END.search(term.gap) or _opens_clause(term, following, clauses[-1]):
            clauses[-1].end = term.gap
            clauses.append(Clause([], clauses[-1].sentence + bool(SENTENCE_END.search(term.gap))))
        clauses[-1].terms.append(term)
        clauses[-1].kinds.add(term.kind)
    if clauses:
        clauses[-1].end = ending
    for _number, sentence in groupby(clauses, lambda clause: clause.sentence):
        parts = list(sentence)
        _mark_question(parts)
        _mark_conditions(parts)
    return clauses


def _is_addressed(term: Term, previous: Term | None, following: Term | None) -> bool:
    """The leader's name in "Hi Marieke," or at the start in "@Marieke"."""
    if previous is None:
        return "@" in term.gap
    return previous.kind == Kind.HELLO and term.gap == " " and bool(following and CLAUSE_END.search(following.gap))


def _opens_clause(term: Term, following: Term | None, clause: Clause) -> bool:
    """Whether a new clause begins here although no comma was typed."""
    subject_follows = following is not None and following.kind in (Kind.ME, Kind.MY_VERB, Kind.OTHERS)
    if clause.terms[-1].kind == Kind.OR:
        return False
    match term.kind:
        case Kind.BECAUSE:
            return True
        case Kind.BUT | Kind.SO:
            if following is None:
                return False
            if Kind.NAME in clause.kinds:
                if following.kind == Kind.TO and clause.kinds.isdisjoint({Kind.NOT, Kind.INSTEAD, Kind.TO}):
                    return False  # "Zet Vos maar op ..."
                return following.kind not in (Kind.LAST_VERB, Kind.VERDICT, Kind.NOT, Kind.MAYBE)
            return (
                subject_follows
                or bool(pattern("conjunction").fullmatch(term.words))
                or (Kind.NOT in clause.kinds and len(clause.terms) > 1)
                or following.kind == Kind.THIS_TIME
            )
        case Kind.AND:
            if Kind.NAME not in clause.kinds and not clause.kinds & VERBS:
                return True
            return subject_follows or (following is not None and following.kind in (Kind.VERB, Kind.LATER))
        case Kind.VERB | Kind.MY_VERB:
            return {Kind.NAME, Kind.INSTEAD} <= clause.kinds and clause.terms[-1].kind == Kind.NAME
        case Kind.ME:
            return Kind.ME in clause.kinds and not clause.kinds & _REACHING_ON
        case Kind.CORRECTION:
            return Kind.NAME in clause.kinds
    return False


def _mark_question(sentence: list[Clause]) -> None:
    """A question mark reaches back to where the question began: in "I'm in, when do we start?" not to the start."""
    first = sentence[0]
    if first.terms[0].kind == Kind.QUESTION:
        first.asked = True
    if "?" not in sentence[-1].end:
        return
    first.asked |= first.terms[0].kind == Kind.MODAL and Kind.NAME not in first.kinds  # "Muss ich ..., um ...?"
    first.asked |= first.terms[0].words == "czy"  # Elsewhere in a sentence it is "or".
    for clause in reversed(sentence):
        clause.asked = not _is_request(clause)
        depends = clause.terms[0].kind in (Kind.OR, Kind.IF, Kind.THAT) or clause.kinds == {Kind.NOT}
        depends |= clause.terms[0].kind in (Kind.AND, Kind.BECAUSE) and Kind.QUESTION not in clause.kinds
        depends |= bool(pattern("in_order_to").match(clause.words))
        if not depends and not first.asked:
            return


def _is_request(clause: Clause) -> bool:
    """ "Could you move my vote to Ash?" is one; "Would you vote for Ash?" is a real question."""
    if Kind.REQUEST not in clause.kinds:
        return False
    return Kind.PLEASE in clause.kinds or any(pattern("mine").search(term.words) for term in clause.terms)


def _mark_conditions(sentence: list[Clause]) -> None:
    """An "if" holds for its sentence, up to a "but" or a "because"."""
    stretches: list[list[Clause]] = [[]]
    supposing = False
    for clause in sentence:
        breaks = (Kind.BUT, Kind.BECAUSE) if supposing else (Kind.BUT, Kind.BECAUSE, Kind.SO, Kind.AND)
        if clause.terms[0].kind in breaks and not _is_proviso(clause):
            stretches.append([])
            supposing = False
        supposing |= Kind.IF in clause.kinds
        stretches[-1].append(clause)
    for stretch in stretches:
        supposed = any(Kind.IF in clause.kinds for clause in stretch)
        for clause in stretch:
            clause.supposed = supposed
    for main, dependent in pairwise(sentence):  # "I don't think, that ..."
        if dependent.terms[0].kind in (Kind.THAT, Kind.OR) and main.kinds & {Kind.MAYBE, Kind.NOT, Kind.REPORT}:
            dependent.supposed |= Kind.NAME not in main.kinds or dependent.terms[0].kind == Kind.THAT


def _is_proviso(clause: Clause) -> bool:
    """As in "but only if"."""
    return any(term.kind == Kind.IF and " " in term.words for term in clause.terms[:2])
