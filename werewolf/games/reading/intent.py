"""What a clause does with the names in it: choose them, turn them down, or merely speak of them."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from werewolf.games.reading.clauses import SMALL_TALK, VERBS, Clause, Term
from werewolf.games.reading.vocabulary import Kind, pattern

DOUBTS = frozenset({Kind.MAYBE, Kind.WOULD, Kind.REPORT, Kind.LATER, Kind.QUESTION})
_TARGETS = (Kind.NAME, Kind.HIM, Kind.MYSELF)
_OTHER_WORDS = (Kind.UNKNOWN, Kind.ORDINARY)
_AROUND_A_BARE_NAME = frozenset({Kind.TO, Kind.CORRECTION, Kind.OR, Kind.AND})
_NEW_SUBJECTS = (Kind.ME, Kind.OTHERS, Kind.HIM, Kind.WITH, Kind.TO, Kind.AND)
_REACH = 10  # How many terms away from a name its verb may stand.


class Use(Enum):
    CHOSEN = auto()  # "I vote for Ash"
    BARE = auto()  # "Ash, please"
    REFUSED = auto()  # "not Ash"
    DOUBTED = auto()  # "maybe Ash", "shall I vote for Ash?"
    MENTIONED = auto()  # "Ash is quiet"


class Naming(NamedTuple):
    """One name, or several that are listed together."""

    terms: list[Term]
    use: Use
    either: bool  # Joined by "or".


def namings(clause: Clause, *, pairs: bool) -> Iterator[Naming]:
    terms, dropped = _without_the_old_choice(_meaningful(clause, pairs), pairs)
    yield from (Naming([term], Use.REFUSED, False) for term in dropped)
    # What is left of "instead of" and "no longer" is a denial.
    kinds: list[Kind] = [Kind.NOT if term.kind == Kind.INSTEAD else term.kind for term in terms]
    doubts_from = next((index for index, kind in enumerate(kinds) if kind in DOUBTS), len(kinds))
    denied_from = kinds.index(Kind.NOT) if Kind.NOT in kinds else len(kinds)
    for start, end in _lists(kinds, pairs):
        before, after = kinds[max(0, start - _REACH) : start], kinds[end : end + _REACH]
        follows_verb = _follows_its_verb(before, after)
        # After "I vote for Ash" the writer may go on as he likes; only the next words can still undo it.
        rest = (
            list(takewhile(lambda kind: kind not in _NEW_SUBJECTS, after[: 1 if Kind.ME in before else 3]))
            if follows_verb
            else after
        )
        if denied_from < start or Kind.NOT in rest or Kind.WITHDRAW in clause.kinds or Kind.PARTICLE in after[:2]:
            use = Use.REFUSED
        elif (
            clause.asked
            or clause.supposed
            or doubts_from < start
            or DOUBTS.intersection(rest)
            or after[:1] == [Kind.OR]
        ):
            use = Use.DOUBTED
        elif follows_verb or _precedes_its_verb(before, after):
            use = Use.CHOSEN
        elif _AROUND_A_BARE_NAME.issuperset(before) and after[:1] in ([], [Kind.BECAUSE]):
            use = Use.BARE
        else:
            use = Use.MENTIONED
        listed = [term for term in terms[start:end] if term.kind in _TARGETS]
        yield Naming(listed, use, Kind.OR in kinds[start:end] or before == [Kind.OR])


def announces_a_choice(clause: Clause) -> bool:
    """As in "My vote:", with the name still to come."""
    hindered = clause.asked or clause.supposed or clause.kinds & (DOUBTS | {Kind.NOT, Kind.NAME, Kind.WITHDRAW})
    if "," in clause.end and clause.terms[-1].kind != Kind.MY_VERB:
        return False
    return not hindered and bool(clause.kinds & (VERBS | {Kind.VERDICT}))


def _meaningful(clause: Clause, pairs: bool) -> list[Term]:
    """The terms without small talk, and without whoever is greeted or signs."""
    polite = Kind.PLEASE in clause.kinds or bool(pattern("would_like").search(clause.words))
    terms: list[Term] = []
    for previous, term in zip([None, *clause.terms], clause.terms, strict=False):
        greeted = term.kind == Kind.NAME and previous is not None and previous.kind in (Kind.HELLO, Kind.GOODBYE)
        greeted = greeted and not (pairs and terms and terms[-1].kind == Kind.NAME)  # "A x B"
        has_subject = term.kind == Kind.MODAL and Kind.ME not in clause.kinds and terms and terms[-1].kind == Kind.NAME
        if term.kind == Kind.PARTICLE and clause.kinds & {Kind.CHANGE, Kind.FROM}:
            terms.append(Term(Kind.TO, term.words, term.gap))  # "von A zu B"
        elif has_subject or not (greeted or term.kind in SMALL_TALK or (polite and term.kind == Kind.WOULD)):
            terms.append(term)
    if [term.kind for term in terms] == [Kind.OTHERS, Kind.VERDICT] and pattern("he_or_she").fullmatch(terms[0].words):
        terms[0] = Term(Kind.HIM, "", "")
    kinds = [term.kind for term in clause.terms]
    if [kind for kind in kinds if kind != Kind.SO][:1] == [Kind.ARTICLE] and [term.kind for term in terms] == [
        Kind.VERB,
        Kind.ME,
    ]:
        terms.insert(0, Term(Kind.HIM, "", ""))
    return terms + [term for term in clause.terms[-1:] if term.kind == Kind.PARTICLE]


def _without_the_old_choice(terms: Sequence[Term], pairs: bool) -> tuple[list[Term], list[Term]]:
    """Takes out A in "from A to B", "B instead of A", "B not A" and "A -> B"."""
    changes = not pairs and any(term.kind == Kind.CHANGE for term in terms)
    kept: list[Term] = []
    dropped: list[Term] = []
    for index, term in enumerate(terms):
        kept.append(term)
        if term.kind != Kind.NAME:
            continue
        after = terms[index + 1 : index + 3]
        replaced = [later.kind for later in after] == [Kind.TO, Kind.NAME] and not pairs
        lead = 3 if len(kept) > 2 and kept[-2].kind == Kind.TO else 2
        marker = kept[-lead].kind if len(kept) >= lead else None
        contrasted = marker == Kind.NOT and any(other.kind == Kind.NAME for other in kept[-lead - 2 : -lead])
        if marker == Kind.INSTEAD or contrasted or (marker == Kind.FROM and replaced):
            del kept[-lead:]
        elif replaced and (changes or after[0].words == "->"):
            del kept[-1]
        else:
            continue
        dropped.append(term)
    return kept, dropped


def _lists(kinds: list[Kind], pairs: bool) -> Iterator[tuple[int, int]]:
    """Where each run of names such as "A, B or C" starts and ends."""
    joiners = {Kind.AND, Kind.OR} | ({Kind.TO, Kind.WITH, Kind.FROM} if pairs else set())
    start = 0
    while start < len(kinds):
        end = start + 1
        if kinds[start] in _TARGETS:
            while step := _next_in_list(kinds[end : end + 4], joiners, pairs):
                end += step
            yield start, end
        start = end


def _next_in_list(ahead: list[Kind], joiners: set[Kind], pairs: bool) -> int:
    match ahead:
        case [Kind.AND, Kind.NAME, Kind.IS | Kind.REPORT | Kind.UNKNOWN, *_] if not pairs:
            return 0  # "I vote for A and B is innocent"
        case [Kind.VERB, Kind.NAME, *_] if pairs:
            return 2  # "A's card with B's"
        case [Kind.NAME, *_]:
            return 1
        case [joiner, Kind.NAME | Kind.MYSELF, *_] if joiner in joiners:
            return 2
        case [joiner, Kind.OR | Kind.TO | Kind.MAYBE | Kind.CORRECTION | Kind.VERB | Kind.FROM, Kind.NAME, *_] if (
            joiner in joiners
        ):
            return 3
    return 0


def _follows_its_verb(before: list[Kind], after: list[Kind]) -> bool:
    verbs = [index for index, kind in enumerate(before) if kind in VERBS]
    if not verbs:
        return False
    between = [kind for kind in before[verbs[-1] + 1 :] if kind not in (Kind.ME, Kind.IS, Kind.CORRECTION)]
    kinds_of_verb = {before[verb] for verb in verbs}
    if between[-1:] == [Kind.TO]:
        bound = not {Kind.NAME, Kind.OTHERS, Kind.THAT, Kind.BECAUSE}.intersection(between)
    elif before[-1] == Kind.IS and before[verbs[-1]] == Kind.MY_VERB:
        bound = Kind.NAME not in between and not after  # "Our victim for the second night is Ash"
    else:
        bound = not between and after[:1] != [Kind.IS]  # Not "I say Ash is innocent"
    strays = (*between, *after[: 2 if after[:1] == [Kind.TO] else 1])
    if kinds_of_verb == {Kind.LOOSE_VERB} and any(kind in (*_OTHER_WORDS, Kind.REPORT) for kind in strays):
        return False
    return bound and any(_is_the_writers(before, verb) for verb in verbs)


def _is_the_writers(kinds: list[Kind], verb: int) -> bool:
    """Whether the verb's subject is the writer, as it is not in "Ash will vote for Jo"."""
    if kinds[verb + 1 : verb + 2] == [Kind.OTHERS]:
        return False
    if kinds[verb] == Kind.MY_VERB and (Kind.ME, Kind.UNKNOWN) in pairwise(kinds[max(0, verb - 3) : verb]):
        return False  # "I regret my vote for Ash"
    if kinds[verb + 1 : verb + 2] == [Kind.ME]:
        return True
    for kind in reversed(kinds[:verb]):
        if kind == Kind.ME:
            return True
        if kind in (Kind.NAME, Kind.OTHERS, Kind.HIM, Kind.THAT):
            return False
    return kinds[verb] == Kind.MY_VERB or not any(kind in _OTHER_WORDS for kind in kinds[:verb])


def _precedes_its_verb(before: list[Kind], after: list[Kind]) -> bool:
    subject = next((kind for kind in reversed(before) if kind in (Kind.ME, Kind.NAME, Kind.OTHERS, Kind.THAT)), None)
    if subject in (Kind.NAME, Kind.OTHERS, Kind.THAT) or before[-1:] in ([Kind.WITH], [Kind.FROM]):
        return False
    if subject is None and any(kind in _OTHER_WORDS for kind in before):
        return False
    match [kind for kind in after if kind not in (Kind.TO, Kind.CORRECTION, Kind.IS)]:
        case (
            [Kind.VERDICT, *rest]
            | [Kind.MODAL, Kind.VERDICT, *rest]
            | [Kind.LAST_VERB, *rest]
            | [Kind.ME, Kind.LAST_VERB | Kind.VERB, *rest]
        ):
            return Kind.NAME not in rest[:2] and rest[:1] != [Kind.OTHERS]
        case [Kind.VERB | Kind.LOOSE_VERB, Kind.ME] | [Kind.MY_VERB]:
            return True
        case [Kind.UNKNOWN | Kind.ORDINARY, Kind.LAST_VERB] | [Kind.VERB]:
            return subject == Kind.ME and Kind.IS not in after
    return False
