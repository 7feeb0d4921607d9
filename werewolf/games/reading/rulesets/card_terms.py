"""Turns a role as a host writes it into terms: factions, modifiers, roles, numbers, brackets and words of grammar."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from forum.markup import fold
from game_core.rulesets.composed import FACTIONS, MODIFIERS, ROLES

UNKNOWN = "?"
LANGUAGES = ("en", "nl", "de", "pl")
LONGEST_PHRASE = 4
SHORTEST_SLIP = 7  # in a shorter word, one wrong letter too often makes another word
_TAG = re.compile(r"\[/?(?:b|i|u|color|colour|size|font|center|list|spoiler|area)(?:=[^\]\n]{0,60})?\]", re.I)
_PIECE = re.compile(r"[0-9]{1,4}|[^\W\d_]+|[()?]")
# Signs that would otherwise be dropped, though "night 1-3" and "night 2+" are not "night 1, 3" and "night 2".
_NIGHT_RANGE = re.compile(r"(?<![0-9])([0-9])\s*(?:[-–—~]|to\b)\s*(?:n(?:ight)?\s?)?([0-9])(?![0-9]|\W*shot)", re.I)
_FROM_NIGHT_TWO = re.compile(r"\bn(?:ights?)?[ -]?2\+", re.I)
_ONWARDS = re.compile(r"(?<=[0-9])\+")
_SAME_AS = str.maketrans("[]{}×", "()()x")


def without_markup(text: str) -> str:
    return _TAG.sub("", text)


def _with_signs_spelt_out(text: str) -> str:
    def nights(found: re.Match[str]) -> str:
        return " ".join(map(str, range(int(found[1]), int(found[2]) + 1))) or UNKNOWN

    return _ONWARDS.sub(UNKNOWN, _FROM_NIGHT_TWO.sub("novice ", _NIGHT_RANGE.sub(nights, text)))


def _pieces(text: str) -> list[str]:
    return [fold(piece) or piece for piece in _PIECE.findall(text.translate(_SAME_AS))]


@cache
def _vocabulary(language: str) -> dict[str, str]:
    """Return what each phrase stands for, by its letters without spaces."""
    ids = [*FACTIONS, *ROLES, *(modifier for modifier in MODIFIERS if "N" not in modifier)]
    phrases = {id: id for id in ids} | {"x": "x"}
    for code in ("en", language):
        tables = tomllib.loads((files(__package__) / "card_words" / f"{code}.toml").read_text(encoding="utf-8"))
        phrases |= {phrase: term for table in tables.values() for term, own in table.items() for phrase in own}
    return {"".join(_pieces(phrase)): term for phrase, term in phrases.items()}


def terms_of(text: str, language: str) -> list[str]:
    """Return the terms in order, with `UNKNOWN` for each word that is not understood."""
    return [term for _words, meaning in _phrases(text, language) for term in meaning.split()]


def unknown_words(text: str, language: str) -> str:
    return " ".join(words for words, meaning in _phrases(text, language) if meaning == UNKNOWN != words)


def _phrases(text: str, language: str) -> Iterator[tuple[str, str]]:
    """Yield each phrase with what it stands for."""
    vocabulary = _vocabulary(language if language in LANGUAGES else "en")
    pieces = _pieces(_with_signs_spelt_out(without_markup(text)))
    while pieces:
        length, meaning = _next_term(pieces, vocabulary)
        yield " ".join(pieces[:length]), meaning
        del pieces[:length]


def _next_term(pieces: list[str], vocabulary: dict[str, str]) -> tuple[int, str]:
    phrases = [(length, "".join(pieces[:length])) for length in range(min(len(pieces), LONGEST_PHRASE), 0, -1)]
    for length, phrase in phrases:
        if term := vocabulary.get(phrase) or (len(phrase) > 2 and vocabulary.get(phrase.removesuffix("s"))):
            return length, term
    if pieces[0].isdecimal() or pieces[0] in "()":
        return 1, pieces[0]
    for length, phrase in reversed(phrases[:2]):
        if all(len(piece) > 2 for piece in pieces[:length]) and (term := _meant_by_slip(phrase, vocabulary)):
            return length, term
    return 1, UNKNOWN


def _meant_by_slip(phrase: str, vocabulary: dict[str, str]) -> str | None:
    """Return the one term that is a letter away. "Roleblocked" is no slip for "roleblocker"."""
    if len(phrase) < SHORTEST_SLIP or phrase.endswith(("ed", "ee")):
        return None
    near = process.extract(phrase, list(vocabulary), scorer=OSA.distance, score_cutoff=1, limit=None)
    meant = {vocabulary[word] for word, _, _ in near if word[0] == phrase[0] and len(word) >= SHORTEST_SLIP}
    return meant.pop() if len(meant) == 1 else None
