"""The word lists in `words/`, one file a language, and the part that each word plays in a sentence.

A list is phrases between commas. In a phrase, `a/b` is either word and `a?` may be left out. The longest phrase wins,
so an idiom ("no doubt") can be listed apart from its words. Patterns are regular expressions over folded words.

A wish is listed in any order, without "I" and the small words, and with `me` for whatever is listed under `myself`.
It counts only in the first person, unless it is in a `brief_` list.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Literal

from werewolf.games.reading.tokens import Token, spellings

LANGUAGES = ("en", "nl", "de", "pl")
_POLISH_LETTER = re.compile("[ąćęłńśźż]", re.IGNORECASE)
Subject = Literal["choice", "signup"]
Phrase = tuple[str, ...]


class Kind(StrEnum):
    UNKNOWN = auto()
    NAME = auto()
    ORDINARY = auto()  # An everyday word that tells nothing, except that it is not a misspelt name.
    FILLER = auto()  # May be left out without changing the meaning.
    PLEASE = auto()
    HELLO = auto()
    GOODBYE = auto()
    ME = auto()
    OTHERS = auto()  # you, they, everyone
    NOT = auto()
    MAYBE = auto()
    WOULD = auto()  # A doubt, unless it is politeness.
    IF = auto()
    QUESTION = auto()  # who, why
    REQUEST = auto()  # "could you": a question in form only
    REPORT = auto()  # The past, or what somebody says, thinks or does.
    THIS_TIME = auto()
    LATER = auto()
    JOKE = auto()  # Takes back what came before.
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    BECAUSE = auto()
    THAT = auto()
    # In a choice:
    VERB = auto()  # "vote", before the name
    LOOSE_VERB = auto()  # "see", "take": it has other uses, so nothing strange may follow the name
    MY_VERB = auto()  # "my vote", "wybieram": it says by itself who chooses
    LAST_VERB = auto()  # "beschermen", which may also follow the name
    VERDICT = auto()  # "must hang", after the name
    CHANGE = auto()
    CORRECTION = auto()  # "no wait"
    INSTEAD = auto()  # "instead of", "unvote": the next name is not meant
    WITHDRAW = auto()  # The name in this clause is not meant.
    MODAL = auto()  # "wants", "must": after a name it makes that name the subject
    ARTICLE = auto()  # It can also point back: "den wähle ich".
    PARTICLE = auto()  # At the end of a clause it makes another verb: "ich stimme Olaf zu".
    TO = auto()
    FROM = auto()
    WITH = auto()
    IS = auto()
    HIM = auto()
    MYSELF = auto()
    # In a sign-up:
    AFTER_ALL = auto()
    OTHERWISE = auto()  # "if it is full"
    THIS_GAME = auto()  # "for this", whatever the writer goes on to call it
    RESERVE = auto()


# A verb of several words may have small words in between: "ga toch maar voor".
_SEPARABLE = {Kind.VERB, Kind.LOOSE_VERB, Kind.MY_VERB, Kind.VERDICT}
_BETWEEN = {Kind.FILLER, Kind.PLEASE, Kind.THIS_TIME, Kind.BUT, Kind.CORRECTION}


@cache
def _lists(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "words" / f"{language}.toml").read_text(encoding="utf-8"))


def _phrases(listed: str) -> Iterator[Phrase]:
    for entry in listed.replace("'", "").split(","):
        for spelling in spellings(entry):
            slots = [word.rstrip("?").split("/") + [""] * word.endswith("?") for word in spelling.split()]
            yield from (phrase for words in product(*slots) if (phrase := tuple(filter(None, words))))


@cache
def _own_phrases(language: str, subject: Subject) -> dict[Phrase, Kind]:
    lists = [*_lists(language)["grammar"].items(), *_lists(language)[subject].items()]
    wishes = ",".join(_lists(language)["wishes"].values()) if subject == "signup" else ""
    plain = {(word,): Kind.ORDINARY for phrase in _phrases(wishes) for word in phrase}
    return plain | {phrase: Kind(kind) for kind, listed in lists for phrase in _phrases(listed)}


def wish_phrases(name: str) -> list[Phrase]:
    """One list of wishes, from all languages together."""
    return [phrase for language in LANGUAGES for phrase in _phrases(_lists(language)["wishes"].get(name, ""))]


@cache
def _words(language: str) -> frozenset[str]:
    return frozenset(phrase[0] for phrase in _own_phrases(language, "choice") if len(phrase) == 1)


def likely_language(tokens: Sequence[Token], hint: str) -> str:
    has_polish_letters = any(_POLISH_LETTER.search(token.typed) for token in tokens)

    def familiar(language: str) -> float:
        words = _words(language)
        expected = 1.5 * (language == hint) + 2 * (language == "pl" and has_polish_letters)
        return sum(token.word in words for token in tokens) + expected

    return max(LANGUAGES, key=familiar)


class Vocabulary:
    """All languages at once, since people mix them; a word that two of them share is read in the given one."""

    def __init__(self, language: str, subject: Subject) -> None:
        self.kinds: dict[Phrase, Kind] = {}
        for other in reversed(LANGUAGES):
            self.kinds |= {words: kind for words, kind in _own_phrases(other, subject).items() if kind != Kind.ORDINARY}
        self.kinds |= _own_phrases(language, subject)
        for phrase, kind in list(self.kinds.items()):
            if kind in (Kind.VERB, Kind.MY_VERB, Kind.LAST_VERB, Kind.NOT, Kind.MAYBE) and len(phrase) == 1:
                for slip in _transposed(phrase[0]):
                    self.kinds.setdefault((slip,), kind)
        self.known = {word for other in LANGUAGES for phrase in _own_phrases(other, subject) for word in phrase}
        self._beginnings = {phrase[:length] for phrase in self.kinds for length in range(1, len(phrase))}

    def phrase_at(self, tokens: Sequence[Token], start: int, limit: int) -> tuple[Kind, int]:
        """The longest phrase that begins at `start` and ends by `limit`, and where it ends."""
        found = Kind.FILLER if tokens[start].word.isdigit() else Kind.UNKNOWN, start + 1
        phrase: Phrase = ()
        skipped = 0
        for index in range(start, limit):
            word = tokens[index].word
            if phrase and (phrase not in self._beginnings or tokens[index].gap.strip(" \u00a0-")):
                break
            longer = (*phrase, word)
            if phrase and longer not in self.kinds and longer not in self._beginnings:
                if skipped == 3 or self.kinds.get((word,)) not in _BETWEEN:
                    break
                skipped += 1
                continue
            phrase = longer
            if phrase in self.kinds and (not skipped or self.kinds[phrase] in _SEPARABLE):
                found = self.kinds[phrase], index + 1
        return found


def _transposed(word: str) -> list[str]:
    """The commonest slip of the finger: "stme" for "stem"."""
    places = range(1, len(word) - 1) if len(word) > 3 else ()
    return [word[:place] + word[place + 1] + word[place] + word[place + 2 :] for place in places]


@cache
def vocabulary(language: str, subject: Subject) -> Vocabulary:
    return Vocabulary(language, subject)


@cache
def entries(name: str) -> list[str]:
    """One list of patterns, from all languages together."""
    lines = (line for language in LANGUAGES for line in _lists(language)["patterns"].get(name, "").splitlines())
    return [entry.strip() for line in lines for entry in line.split(";") if entry.strip()]


@cache
def pattern(name: str) -> re.Pattern[str]:
    """Whole words only. In a pattern, `~ ` stands for up to three words and `*` for the rest of a word."""
    either = "|".join(entries(name)).replace("*", r"\w{0,12}").replace("~ ", r"(?:\w+ ){0,3}")
    return re.compile(rf"\b(?:{either})\b")
