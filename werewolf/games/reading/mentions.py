"""Finding the players' names among the other words of a message."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from forum.markup import fold
from werewolf.games.reading.clauses import CLAUSE_END, SENTENCE_END, VERBS, Clause, Term, split, tag
from werewolf.games.reading.roster import Names, roster
from werewolf.games.reading.tokens import APOSTROPHES, tokenize
from werewolf.games.reading.vocabulary import Kind, likely_language, vocabulary

_LONGEST_NAME = 8  # In words.
_NOT_IN_A_NAME = re.compile(r"[\n,;?]")
_POSSESSIVE = re.compile(rf"[{APOSTROPHES}][sS]$")
_JOINERS = {"&", "and", "or", "en", "of", "und", "oder", "i", "albo", "lub"}
_BEFORE_A_NAME = VERBS | {Kind.TO, Kind.INSTEAD, Kind.OR, Kind.CORRECTION}
_AFTER_A_NAME = {Kind.VERDICT, Kind.OR, Kind.AND, Kind.PLEASE, Kind.IS, Kind.BECAUSE, Kind.INSTEAD}


class _Found(NamedTuple):
    end: int
    names: Names
    guessed: bool
    everyday: bool = False


def clauses_with_names(text: str, names: Sequence[str], language: str) -> list[Clause]:
    return _Message(text, tuple(names), language).clauses()


class _Message:
    def __init__(self, text: str, names: Names, hint: str) -> None:
        self.tokens = tokenize(text)
        self.length = len(self.tokens) - 1
        self.language = likely_language(self.tokens, hint)
        self.words = vocabulary(self.language, "choice")
        self.roster = roster(names, polish="pl" in (self.language, hint))
        self.shouted = text.isupper()
        self.capitalises = not text.islower()
        # For each word, the phrase that it would belong to if it were no name.
        self.plain = [term for term in tag(self.tokens, self.words, 0, self.length) for _word in term.words.split(" ")]

    def clauses(self) -> list[Clause]:
        terms: list[Term] = []
        untagged = index = 0
        while index < self.length:
            if found := self._name_at(index):
                terms += tag(self.tokens, self.words, untagged, index)
                words = " ".join(token.word for token in self.tokens[index : found.end])
                terms.append(Term(Kind.NAME, words, self.tokens[index].gap, found.names, found.guessed, found.everyday))
                untagged = found.end
            index = found.end if found else index + 1
        terms += tag(self.tokens, self.words, untagged, self.length)
        return split(terms, self.tokens[-1].gap)

    def _name_at(self, start: int) -> _Found | None:
        exact = self._spelt_right(start)
        if exact and (exact.end > start + 1 or not self._goes_on(exact.end)):
            return self._unless_everyday(start, exact)
        guess = self._guess(start)
        if exact and not (guess and guess.end > exact.end):
            return None if self.tokens[exact.end].gap == "_" else self._unless_everyday(start, exact)
        return self._unless_everyday(start, guess) if guess else None

    def _goes_on(self, end: int) -> bool:
        """Whether "Marek" may be only the start of "Marek 200" or "Marek_x"."""
        after = self.tokens[end]
        return after.gap in ("_", ".", "-") or (after.gap == " " and after.word.isdigit() and len(after.word) > 1)

    def _spelt_right(self, start: int) -> _Found | None:
        found, joined = None, ""
        for index in range(start, min(start + _LONGEST_NAME, self.length)):
            if joined and (joined not in self.roster.beginnings or _NOT_IN_A_NAME.search(self.tokens[index].gap)):
                break
            joined += self.tokens[index].word
            whole, inflected = self.roster.whole.get(joined, ()), self.roster.inflected.get(joined, ())
            # "na Lisa" may be Lis as well as Lisa.
            declined = start and self.tokens[start].gap == " " and self.plain[start - 1].kind in _BEFORE_A_NAME
            if names := (inflected if declined else ()) or whole or inflected:
                found = _Found(index + 1, self._as_typed(names, start, index + 1) if len(whole) > 1 else names, False)
        return found

    def _as_typed(self, names: Names, start: int, end: int) -> Names:
        """Between "Lena.K" and "Lena K", the punctuation decides."""
        typed = self.tokens[start].typed + "".join(token.gap + token.typed for token in self.tokens[start + 1 : end])
        return tuple(n for n in names if n == typed) or tuple(n for n in names if fold(n) == fold(typed)) or names

    def _guess(self, start: int) -> _Found | None:
        first = self.tokens[start]
        if first.word.isdigit() or not first.word.isalnum():
            return None
        for end in (start + 3, start + 2):
            if end <= self.length and self._may_be_one_name(start, end):
                joined = "".join(token.word for token in self.tokens[start:end])
                names = self.roster.shortened(joined) or self.roster.misspelt(joined, slips=1)
                if names:
                    return _Found(end, names, True)
        if self.tokens[start + 1].gap == "_" or (start and first.gap == "_"):
            return None
        if first.word.endswith("s") and (owner := self.roster.whole.get(first.word[:-1])):
            after = self.tokens[start + 1]
            if self.words.kinds.get((after.word,)) in VERBS or (
                _POSSESSIVE.search(first.typed) and CLAUSE_END.search(after.gap)
            ):
                return _Found(start + 1, owner, True)  # "Ash's role", but not "Ash's killer".
            if _POSSESSIVE.search(first.typed):
                return None
        known = self.plain[start].kind != Kind.UNKNOWN
        if known and not (
            first.typed[0].isupper() and start and not self.shouted and self.plain[start - 1].kind == Kind.TO
        ):
            return None
        names = self.roster.shortened(first.word) or (() if known else self.roster.misspelt(first.word))
        # In the middle of a clause, a short word that only rhymes with a name is just a word: "weiger", Reiger.
        rhymes = len(names) == 1 and len(first.word) < 8 and first.word[:2] not in fold(names[0])
        if rhymes and first.word[0] != fold(names[0])[:1] and not CLAUSE_END.search(self.tokens[start + 1].gap):
            return None
        return _Found(start + 1, names, True) if names else None

    def _may_be_one_name(self, start: int, end: int) -> bool:
        first, last = self.tokens[start], self.tokens[end - 1]
        if any(token.gap not in (" ", "_", ".", "-") for token in self.tokens[start + 1 : end]):
            return False
        # A small word next to a name must not pass for a slip of the finger: "z Kasią", "Marten a".
        ends = (self.plain[start].kind, self.plain[end - 1].kind)
        if last.gap != " " or last.word.isdigit():
            return end == start + 2 or ends[0] == Kind.UNKNOWN
        if first.word in self.roster.beginnings and len(first.word) > 1 and ends[1] == Kind.UNKNOWN:
            return True
        return ends[0] == Kind.UNKNOWN and (ends[1] == Kind.UNKNOWN or len(last.word) > 3)

    def _unless_everyday(self, start: int, found: _Found) -> _Found | None:
        """Ben, Will and Morgen are names only where a name would stand."""
        first, after = self.tokens[start], self.tokens[found.end]
        if "@" in first.gap[-2:]:
            return found
        if self.plain[start].kind == Kind.UNKNOWN:
            # Who writes "To be frank, I ..." would have given Frank a capital too.
            humbled = (
                start
                and first.gap == " "
                and first.typed.islower()
                and self.capitalises
                and found.names[0][0].isupper()
            )
            if humbled and found.end == start + 1:
                return None if self._is_a_noun(start) else found._replace(everyday=True)
            return found
        if found.end > start + 1 and self.plain[start] is not self.plain[found.end - 1]:
            pulled_apart = self.tokens[start + 1].gap == " " and found.names[0].isalpha()  # "kein Plan" for KeinPlan
            if not pulled_apart or self.plain[start].kind not in (Kind.NOT, Kind.ME, Kind.HELLO, Kind.MAYBE):
                return found
        if self._is_listed_with_a_name(start, found.end):
            return found
        opens = not start or bool(CLAUSE_END.search(first.gap))
        before = self.plain[start - 1].kind if start else None
        closes = bool(CLAUSE_END.search(after.gap)) or self.plain[found.end].kind in _AFTER_A_NAME
        capital = first.typed[0].isupper() and not self.shouted and start and not SENTENCE_END.search(first.gap)
        if not opens and self.plain[start - 1] is self.plain[start]:  # "Guten Morgen", "op tijd"
            is_name = capital and self.words.kinds.get((self.tokens[start - 1].word,)) == Kind.TO
        elif capital:
            is_name = not opens or closes
        elif self.plain[start].kind in (Kind.LATER, Kind.HELLO, Kind.GOODBYE, Kind.PLEASE, Kind.REPORT):
            pointed_at = not opens and self.tokens[start - 1].word in ("op", "auf", "gegen", "naar")
            is_name = closes and (pointed_at or (opens and (self.plain[start].kind == Kind.LATER or self.length == 1)))
        else:
            is_name = closes and (opens or before in _BEFORE_A_NAME)
        # German gives every noun a capital.
        guessed = opens or found.guessed or self.language == "de"
        return found._replace(guessed=guessed, everyday=opens) if is_name else None

    def _is_a_noun(self, start: int) -> bool:
        """As in "take a chance", "take heart" and "the bill is paid", though not in "I vote for the fox"."""
        article = self.tokens[start - 1].word
        is_chosen = start > 1 and self.plain[start - 2].kind in _BEFORE_A_NAME
        if self.plain[start - 1].kind == Kind.LOOSE_VERB and article not in ("van", "von", "of"):
            return True
        return article in ("a", "een", "ein") or (article in ("the", "de", "het", "das") and not is_chosen)

    def _is_listed_with_a_name(self, start: int, end: int) -> bool:
        """As in "Rob & May" or "Dirk of wil"."""
        whole, tokens = self.roster.whole, self.tokens
        if end + 1 < self.length and tokens[end].word in _JOINERS and tokens[end + 1].word in whole:
            return tokens[end].gap == " " and (tokens[start].typed[0].isupper() or not start)
        is_last = bool(CLAUSE_END.search(tokens[end].gap))
        return is_last and start > 1 and tokens[start - 1].word in _JOINERS and tokens[start - 2].word in whole
