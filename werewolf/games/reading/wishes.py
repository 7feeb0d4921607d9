"""What one clause of a post asks for. Every word of it must be understood: "I'm in Spain" asks for nothing.

Because nothing may be left over, the order of the words can be ignored, which Dutch, German and Polish need.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from itertools import dropwhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from werewolf.games.reading.clauses import SMALL_TALK, Clause, Term
from werewolf.games.reading.tokens import Token, without_repeats
from werewolf.games.reading.vocabulary import Kind, Vocabulary, entries, pattern, wish_phrases

SET_ASIDE = SMALL_TALK | {
    Kind.ME,
    Kind.NOT,
    Kind.AND,
    Kind.OR,
    Kind.WOULD,
    Kind.BECAUSE,
    Kind.AFTER_ALL,
    Kind.OTHERWISE,
    Kind.THIS_GAME,
}
_LONGEST_OFFER = 8  # In terms.


class Signup(StrEnum):
    JOIN = auto()
    LEAVE = auto()
    RESERVE = auto()


class Wish(NamedTuple):
    signup: Signup
    personal: bool  # It says "I" or "me", which "Reserve, please" does not.


def wish_in(clause: Clause) -> Wish | None:
    if pattern("another_sense").search(clause.words):
        return None
    terms = clause.terms
    if Kind.THAT in clause.kinds:  # "Oczywiście że gram"
        terms = list(dropwhile(lambda term: term.kind in (Kind.FILLER, Kind.THAT), terms))
    if wish := _wish(terms) or _with_an_adverb(terms):
        return wish
    offers = filter(None, map(_wish, _beside_an_if(terms)))
    return next((offer for offer in offers if offer.personal), None) or _misspelt_join(terms)


def core(terms: Sequence[Term]) -> list[str]:
    """The words that say what is wanted, without those that say who wants it, how gladly or whether."""
    words: list[str] = []
    describing = 0
    for term in terms:
        if describing and (
            term.kind == Kind.UNKNOWN or pattern("game").fullmatch(term.words)
        ):  # "for this lovely game"
            describing -= 1
        elif term.kind in SET_ASIDE:
            describing = 2 if term.kind == Kind.THIS_GAME else 0
        else:
            describing = 0
            words += {Kind.MYSELF: ["me"], Kind.RESERVE: ["RESERVE"]}.get(term.kind) or term.words.split()
    return words


def _wish(terms: Sequence[Term]) -> Wish | None:
    kinds = {term.kind for term in terms}
    if Kind.MYSELF in kinds:  # "You can add me"
        terms = [term for term in terms if not pattern("you").fullmatch(term.words)]
    words = frozenset(core(terms))
    personal = bool(kinds & {Kind.ME, Kind.MYSELF}) or any(pattern("first_person").match(term.words) for term in terms)
    if "RESERVE" in words:
        rest = words - {"RESERVE"}
        offers = rest in _listed("join") or rest in _listed("brief_join") or rest <= _around_a_reserve()
        return Wish(Signup.RESERVE, personal) if offers or _is_me_as_a_reserve(terms, rest) else None
    for signup in Signup:
        if words in _listed(f"brief_{signup}") or (personal and words in _listed(signup)):
            return Wish(signup, personal)
    return None


def _is_me_as_a_reserve(terms: Sequence[Term], rest: frozenset[str]) -> bool:
    """Whatever the verb: "keep me in mind as a sub"."""
    kinds = {term.kind for term in terms}
    is_plain = kinds <= SET_ASIDE | {Kind.UNKNOWN, Kind.ORDINARY, Kind.MYSELF, Kind.RESERVE}
    says_as = any(term.kind == Kind.RESERVE and term.words.startswith(("als ", "as ")) for term in terms)
    return is_plain and says_as and Kind.MYSELF in kinds and len(rest - _around_a_reserve()) < 4


def _with_an_adverb(terms: Sequence[Term]) -> Wish | None:
    """No list holds every way to say "gladly", so one strange word may stand within a sign-up of several words."""
    strange = [index for index, term in enumerate(terms) if term.kind == Kind.UNKNOWN]
    if len(strange) != 1:
        return None
    before, after = terms[: strange[0]], terms[strange[0] + 1 :]
    if not core(before) or not core(after) or pattern("before_a_noun").fullmatch(before[-1].words):
        return None
    wish = _wish([*before, *after])
    return wish if wish == Wish(Signup.JOIN, personal=True) else None


def _beside_an_if(terms: Sequence[Term]) -> Iterator[Sequence[Term]]:
    """Where the main clause may be when no comma parts it from its "if"."""
    place = next((index for index, term in enumerate(terms) if term.kind == Kind.IF), None)
    if place is not None:
        yield terms[:place]
        yield from (terms[start:] for start in range(max(place + 2, len(terms) - _LONGEST_OFFER), len(terms)))


@cache
def _listed(name: str) -> frozenset[frozenset[str]]:
    return frozenset(map(frozenset, wish_phrases(name)))


@cache
def _around_a_reserve() -> frozenset[str]:
    return frozenset(word for phrase in wish_phrases("around_a_reserve") for word in phrase)


def _misspelt_join(terms: Sequence[Term]) -> Wish | None:
    """One slip in a stock phrase, or its spaces in the wrong places: "ikdoe mee"."""
    kinds = {term.kind for term in terms}
    if Kind.UNKNOWN not in kinds or Kind.OTHERS in kinds:
        return None
    said = (term.words for term in terms if term.kind == Kind.MODAL or term.kind not in SMALL_TALK)
    typed = without_repeats("".join(said).replace(" ", ""))
    near = 5 < len(typed) < 30 and process.extractOne(typed, _stock_phrases(), scorer=OSA.distance, score_cutoff=1)
    return Wish(Signup.JOIN, personal=False) if near else None


@cache
def _stock_phrases() -> list[str]:
    return [without_repeats(phrase.replace(" ", "")) for phrase in entries("often_misspelt")]


def mended(token: Token, words: Vocabulary) -> Token:
    """The word that was meant by "meeee", "mti" or "mitspilen". The ending must stand, as it tells who acts."""
    typed = token.word
    if not 1 < len(typed) < 20 or typed in words.known:
        return token
    if len(stretched := _cues().get(without_repeats(typed), typed)) < len(typed):
        return token._replace(word=stretched)
    if len(plain := without_repeats(typed)) < len(typed) - 1 and plain in words.known:
        return token._replace(word=plain)
    meant = [
        word
        for word, *_ in process.extract(typed, list(_cues().values()), scorer=OSA.distance, score_cutoff=1)
        if word[0] == typed[0] and (sorted(word) == sorted(typed) or (len(word) > 6 and word[-2:] == typed[-2:]))
    ]
    return token._replace(word=meant[0]) if len(meant) == 1 else token


@cache
def _cues() -> dict[str, str]:
    return {without_repeats(word): word for line in entries("cues") for word in line.split()}
