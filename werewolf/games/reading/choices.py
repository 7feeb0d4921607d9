"""Whom a private message to the leader chooses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from forum.markup import fold
from werewolf.games.reading.clauses import SMALL_TALK, VERBS, Clause
from werewolf.games.reading.idioms import choice_in, replacement_in
from werewolf.games.reading.intent import DOUBTS, Naming, Use, announces_a_choice, namings
from werewolf.games.reading.mentions import clauses_with_names
from werewolf.games.reading.roster import Names
from werewolf.games.reading.tokens import own_text
from werewolf.games.reading.vocabulary import Kind, pattern

_LONGEST_NAME = 200
_OPENING = 8  # The terms with which a clause begins.
_EMPTY_TALK = SMALL_TALK | {Kind.CORRECTION, Kind.NOT, Kind.TO, Kind.AND}
_PLAIN_REFUSAL = _EMPTY_TALK | VERBS | {Kind.NAME, Kind.ME, Kind.INSTEAD, Kind.WITHDRAW}
_A_SECOND_THOUGHT = _EMPTY_TALK | {Kind.NAME, Kind.MAYBE, Kind.OR}
_HINDRANCES = DOUBTS | {Kind.NOT, Kind.OTHERS, Kind.WITHDRAW, Kind.INSTEAD, Kind.IF, Kind.NAME, Kind.GOODBYE}


@dataclass(frozen=True)
class Targets:
    candidates: Names
    complete: bool  # The candidates are the choice. Otherwise they are too few, too many or unsure: ask back.


class _Pick(NamedTuple):
    names: Names
    has_verb: bool
    unsure: bool
    guessed: bool


def read_name(text: str, names: Sequence[str], *, sender: str, language: str) -> list[str]:
    """The candidates: one is a choice, several are a question back, none is no choice."""
    # A name sent alone is that name, even one that looks like markup or like a sentence.
    typed = fold(text.strip()) if len(text) <= _LONGEST_NAME else ""
    if typed and (alone := [name for name in names if fold(name) == typed]):
        return [text.strip()] if text.strip() in alone else alone
    picks = _choose(clauses_with_names(own_text(text), names, language), sender)
    return _distinct(pick.names for pick in picks)


def read_names(text: str, names: Sequence[str], count: int, *, sender: str, language: str) -> Targets | None:
    """The answer to a question with `count` targets, in the order written."""
    picks = _choose(clauses_with_names(own_text(text), names, language), sender, pairs=count > 1)
    if not (candidates := _distinct(pick.names for pick in picks)):
        return None
    sure = all(len(pick.names) == 1 and not pick.unsure for pick in picks)
    return Targets(tuple(candidates), complete=sure and len(candidates) == count)


def names_mentioned(text: str, names: Sequence[str]) -> list[str]:
    """Everyone whom the writer's own words name, whatever they say about him."""
    clauses = clauses_with_names(own_text(text), names, "")
    found = (naming for clause in clauses for naming in namings(clause, pairs=False))
    return _distinct(
        term.names for naming in found for term in naming.terms if not term.guessed or naming.use != Use.MENTIONED
    )


def _choose(clauses: list[Clause], sender: str, *, pairs: bool = False) -> list[_Pick]:
    chatty = any(
        clause.kinds & {Kind.UNKNOWN, Kind.ORDINARY} or clause.asked
        for clause in clauses
        if Kind.BECAUSE not in clause.kinds
    )
    reader = _Reader(sender, pairs, short=len(clauses) == 1, chatty=chatty)
    for _number, parts in groupby(clauses, lambda clause: clause.sentence):
        sentence = list(parts)
        for index, clause in enumerate(sentence):
            reader.read(clause, sentence[max(0, index - 3) : index], sentence[index + 1 : index + 4])
        reader.read_idiom(sentence)
    picks = list(reader.picks)
    if any(pick.has_verb for pick in picks):
        picks = [pick for pick in picks if pick.has_verb or not pick.guessed]
    return picks or reader.weighed


@dataclass
class _Reader:
    """Reads clause by clause, since a later one may correct an earlier one."""

    sender: str
    pairs: bool
    short: bool
    chatty: bool
    picks: dict[_Pick, None] = field(default_factory=dict)
    weighed: list[_Pick] = field(default_factory=list)  # "A or B?"
    spoken_of: dict[str, None] = field(default_factory=dict)
    previous: Clause | None = None
    correcting: bool = False
    wavering: bool = False  # An "oops" has followed the choice, so any other name may be the new one.

    def read(self, clause: Clause, earlier: list[Clause], later: list[Clause]) -> None:
        if Kind.JOKE in clause.kinds or (earlier and self.picks and _is_afterthought(clause)):
            self.picks.clear()
        if clause.kinds & {Kind.CORRECTION, Kind.CHANGE} or (clause.kinds - SMALL_TALK == {Kind.NOT}):
            self.correcting = True
        for naming in namings(clause, pairs=self.pairs):
            self._take(naming, clause, earlier, later)
        self.wavering |= bool(self.picks) and self.correcting and Kind.NAME not in clause.kinds and not clause.asked
        if not clause.kinds <= _EMPTY_TALK:
            self.correcting = False
        self.previous = clause

    def read_idiom(self, sentence: list[Clause]) -> None:
        term = (None if self.pairs else replacement_in(sentence)) or (None if self.picks else choice_in(sentence))
        if term and term.names != (self.sender,):  # "Hello, it's Ash" is no choice.
            self.picks = {_Pick(term.names, True, False, term.guessed): None}

    def _take(self, naming: Naming, clause: Clause, earlier: list[Clause], later: list[Clause]) -> None:
        named = [term for term in naming.terms if term.names]
        announced = self.previous is not None and announces_a_choice(self.previous)
        if naming.use == Use.CHOSEN and not _is_hearsay(clause, earlier) and not _is_enquiry(later):
            self._pick(naming, has_verb=True)
        elif naming.use == Use.BARE and named and not self._is_signature(naming, announced):
            if self.chatty and not announced and all(term.everyday for term in named):
                return
            listed = bool(self.picks) and self.previous is not None and self.previous.terms[-1].kind == Kind.NAME
            if announced or listed or (naming.either and len(named) > 1) or self._stands_alone(clause, earlier, later):
                self._pick(naming._replace(terms=named), has_verb=announced)
        elif naming.use == Use.REFUSED and clause.kinds <= _PLAIN_REFUSAL:
            refused = {term.names for term in named}
            self.picks = {pick: None for pick in self.picks if pick.names not in refused}
            return
        elif naming.use in (Use.MENTIONED, Use.DOUBTED) and self._may_replace(clause, earlier):
            self.picks |= dict.fromkeys(_Pick(term.names, False, True, False) for term in named)
        elif len(named) > 1 and any(pattern("between").fullmatch(term.words) for term in clause.terms[:_OPENING]):
            self.weighed = [_Pick(term.names, False, True, False) for term in named]
        elif (
            (naming.use == Use.DOUBTED or (naming.use == Use.MENTIONED and naming.either))
            and not clause.supposed
            and named
        ):
            options = [_Pick(term.names, False, True, False) for term in named]
            is_alternative = clause.terms[0].kind in (Kind.OR, Kind.MAYBE) or clause.kinds <= _A_SECOND_THOUGHT
            if self.picks and (naming.either or is_alternative or self.correcting):
                self.picks |= dict.fromkeys(options)
            elif len({term.names for term in named}) > 1 and Kind.REPORT not in clause.kinds:
                self.weighed = options if naming.either or Kind.MAYBE in clause.kinds else self.weighed
        if naming.use != Use.REFUSED or not clause.kinds & VERBS:
            self.spoken_of |= dict.fromkeys(name for term in named for name in term.names)

    def _may_replace(self, clause: Clause, earlier: list[Clause]) -> bool:
        """Whether a name in words that are not understood may be meant instead of the one chosen so far."""
        if self.wavering or (self.picks and Kind.CHANGE in clause.kinds):
            return True
        follows_bare_name = bool(earlier and self.picks) and not any(pick.has_verb for pick in self.picks)
        return follows_bare_name and clause.terms[-1].kind == Kind.NAME and len(clause.terms) < 4

    def _pick(self, naming: Naming, *, has_verb: bool) -> None:
        stand_ins = {Kind.HIM: tuple(self.spoken_of), Kind.MYSELF: (self.sender,) if self.sender else ()}
        if naming.terms[0].kind == Kind.HIM and self.picks:
            return
        if self.correcting and not naming.either:
            self.picks.clear()
        self.wavering = False
        for term in naming.terms:
            if names := term.names or stand_ins[term.kind]:
                self.picks[_Pick(names, has_verb, naming.either, term.guessed or term.everyday)] = None

    def _is_signature(self, naming: Naming, announced: bool) -> bool:
        if self.previous is None:
            return (
                len(naming.terms) == 1 and naming.terms[0].names == (self.sender,) and not self.short and not self.pairs
            )
        if self.previous.terms[-1].kind == Kind.GOODBYE and (
            self.picks or not self.previous.kinds <= SMALL_TALK or "," in self.previous.end
        ):
            return True
        is_own = len(naming.terms) == 1 and self.sender in naming.terms[0].names
        return is_own and not (announced and ":" in self.previous.end)

    def _stands_alone(self, clause: Clause, earlier: list[Clause], later: list[Clause]) -> bool:
        """Whether a name without a verb is the message, rather than someone spoken to or an item under a heading."""
        if later and not clause.end.strip() and later[0].terms[0].kind == Kind.AND:
            return False  # "Ash and I had a row"
        if later and later[0].terms[0].kind == Kind.BUT and _chooses(later[0]):
            return False  # "Pity, but I vote for Ash"
        if later and later[0].terms[0].kind == Kind.QUESTION and not later[0].asked:
            return False  # "Ash, what a joker"
        if any(other.asked or Kind.OTHERS in other.kinds for other in later) and clause.kinds == {Kind.NAME}:
            return Kind.NAME in later[0].kinds or len(later[0].terms) == 1
        if later and (":" in clause.end or later[0].terms[0].kind in (Kind.IS, Kind.REPORT)):
            return False
        if later and later[0].terms[0].kind == Kind.GOODBYE and Kind.TO in later[0].kinds:
            return False  # "Jo, thanks for leading"
        if self.previous is None or clause.kinds & {Kind.SO, Kind.PLEASE, Kind.CORRECTION, Kind.BUT}:
            return True
        if Kind.THIS_TIME in clause.kinds and {Kind.ME, Kind.NAME} <= self.previous.kinds:
            return True  # "Yesterday I voted for A, today B."
        if ":" in self.previous.end:
            return not self.previous.kinds & _HINDRANCES
        return all(
            other.kinds <= _EMPTY_TALK | {Kind.NAME, Kind.INSTEAD, Kind.CHANGE} or Kind.NOT in other.kinds
            for other in earlier
        )


def _chooses(clause: Clause) -> bool:
    return any(naming.use == Use.CHOSEN for naming in namings(clause, pairs=False))


def _is_afterthought(clause: Clause) -> bool:
    """As in "Ash, maybe"."""
    return clause.kinds - SMALL_TALK == {Kind.MAYBE} and len(clause.terms) < 3


def _is_enquiry(later: list[Clause]) -> bool:
    """As in "My vote for Ash, did it arrive?"."""
    questions = (clause for clause in later[:1] if clause.asked and len(clause.terms) <= _OPENING)
    return any(pattern("arrived").search(clause.words) for clause in questions)


def _is_hearsay(clause: Clause, earlier: list[Clause]) -> bool:
    """As in "Jo said: I vote for Ash"."""
    if not earlier or Kind.REPORT not in earlier[-1].kinds:
        return clause.terms[0].is_quoted and bool(earlier)
    return (
        bool(pattern("says").fullmatch(earlier[-1].terms[-1].words))
        or ":" in earlier[-1].end
        or clause.terms[0].is_quoted
        or clause.terms[0].kind == Kind.THAT
    )


def _distinct(groups: Iterable[Names]) -> list[str]:
    return list(dict.fromkeys(name for group in groups for name in group))
