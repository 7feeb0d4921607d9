"""The words of a sign-up, and a post cut into clauses of them.

Each language's file lists phrases with commas between them. `a/b` is either word, and `a?` may be left out.
Its patterns are regular expressions between semicolons, with `~ ` for up to three words and `*` for the rest of a word.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import pairwise, product

from forum.markup import fold

Phrase = tuple[str, ...]
LANGUAGES = ("en", "nl", "de", "pl")
_LONGEST_PHRASE = 7
_SMILEY = re.compile(r"(?<!\S)(?:[:;=]-?[()dpos/|]+|<3|:[a-z_]{2,16}:)(?![^\s.,!])")
_TOKEN = re.compile(r"(?<![\w/])[/#!](?:pre[- ]?)?[a-z]+\b(?!/|-\w)|[^\W\d_]+|[.!?\n]+|[,;:()\"“”„]|\s[-–—]\s")
_ABBREVIATION = re.compile(r"\b(evtl?|vll?t|ew)\.")
_ALSO_PARTICLES = ("maar", "dus", "aber", "also")  # "Zet me er maar bij"
_OPENS_A_CLAUSE = ("and", "but", "if", "that")


@dataclass
class Clause:
    words: list[str] = field(default_factory=list)  # All of them.
    core: list[str] = field(default_factory=list)  # Those that say what is wanted: not who, how gladly or whether.
    kinds: set[str] = field(default_factory=set)
    end: str = ""  # The punctuation after it.

    def has(self, pattern: str) -> bool:
        return bool(_pattern(pattern).search(" ".join(self.words)))


def sentences(text: str, language: str) -> list[list[Clause]]:
    text = _ABBREVIATION.sub(r"\1", _SMILEY.sub(",", fold(re.sub("['’‘`´]", "", text))))
    tokens = _TOKEN.findall(text)
    language = max(LANGUAGES, key=lambda each: sum(map(_known(each).__contains__, tokens)) + 0.5 * (each == language))
    tokens = [_mended(token, language) for token in tokens]
    found = [[Clause()]]
    phrases = [*_phrases_in(tokens, _kinds(language)), ("", ())]
    for (kind, words), (following, _words) in pairwise(phrases):
        clause = found[-1][-1]
        if not words[0][-1].isalpha():
            clause.end += words[0]
            if words[0][0] in ".!?\n":
                found.append([])
            found[-1].append(Clause())
            continue
        if clause.words and words[0] in _ALSO_PARTICLES and following != "me":
            kind = "filler"
        if clause.words and kind in _OPENS_A_CLAUSE:
            found[-1].append(clause := Clause())
        clause.words += words
        clause.kinds.add(kind)
        clause.core += words if kind in ("plain", "unknown") else ["me"] if kind == "myself" else []
    return [said for sentence in found if (said := [clause for clause in sentence if clause.words])]


@cache
def wishes(name: str) -> frozenset[Phrase]:
    """One list of wishes, from all languages together, since people mix them."""
    return frozenset(phrase for each in LANGUAGES for phrase in _expanded(_file(each)["wishes"].get(name, "")))


def _phrases_in(tokens: list[str], kinds: dict[Phrase, str]) -> Iterator[tuple[str, Phrase]]:
    start = 0
    while start < len(tokens):
        longest_first = (tuple(tokens[start : start + length]) for length in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((each for each in longest_first if each in kinds), (tokens[start],))
        yield kinds.get(phrase, "unknown"), phrase
        start += len(phrase)


def _mended(token: str, language: str) -> str:
    """The word that was meant by "meeee", "upp" or "meedeon"."""
    shorter = (token, re.sub(r"(.)\1\1+", r"\1\1", token), re.sub(r"(.)\1+", r"\1", token))
    places = range(1, len(token) - 1) if len(token) < 20 else ()
    swapped = [token[:place] + token[place + 1] + token[place] + token[place + 2 :] for place in places]
    return next((word for word in (*shorter, *swapped) if word in _known(language)), token)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    listed = ";".join(_file(each)["patterns"].get(name, "") for each in LANGUAGES)
    either = "|".join(filter(None, map(str.strip, listed.split(";"))))
    return re.compile(r"\b(?:{})\b".format(either.replace("*", r"\w{0,12}").replace("~ ", r"(?:\w+ ){0,3}")))


@cache
def _file(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / f"{language}.toml").read_text(encoding="utf-8"))


def _expanded(listed: str) -> Iterator[Phrase]:
    without_umlauts = listed.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")
    for entry in set(fold(f"{listed},{without_umlauts}").replace("'", "").split(",")):
        slots = [word.rstrip("?").split("/") + [""] * word.endswith("?") for word in entry.split()]
        yield from (phrase for words in product(*slots) if (phrase := tuple(filter(None, words))))


@cache
def _own_kinds(language: str) -> dict[Phrase, str]:
    lists = _file(language)
    plain = {(word,): "plain" for phrase in _expanded(",".join(lists["wishes"].values())) for word in phrase}
    return plain | {phrase: kind for kind, listed in lists["words"].items() for phrase in _expanded(listed)}


@cache
def _kinds(language: str) -> dict[Phrase, str]:
    """The words of this language. English gets mixed into the others, and their small talk into it."""
    if language != "en":
        return _own_kinds("en") | _own_kinds(language)
    foreign = (item for each in LANGUAGES for item in _own_kinds(each).items())
    return {phrase: kind for phrase, kind in foreign if kind == "filler" and len(phrase[0]) > 3} | _own_kinds("en")


@cache
def _known(language: str) -> frozenset[str]:
    return frozenset(word for phrase in _own_kinds(language) for word in phrase)
