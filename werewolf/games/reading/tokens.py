"""A message cut into the words that its writer wrote himself."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from forum.markup import MarkupError, Words, fold, own_words, parse

APOSTROPHES = "'’‘`´ʼ"
_INVISIBLE = re.compile("[\u00ad\u0300-\u036f\u200b-\u200f\u2060\ufe00-\ufe0f]")
_SMILEY = re.compile(r"(?<!\S)(?:[:;=]-?[()DPpOoYS/|?]+|<3|:[a-z_]{2,16}:)(?![^\s.,!])")
_ABBREVIATION = re.compile(
    r"\b(?:i\.p\.v|a\.u\.b|s\.v\.p|t\.v\.p|m\.v\.g|p\.s|z\.b|evtl|evt|vllt|vlt|bzw|ew)\b\.?", re.I
)
_ASIDE = re.compile(r"\((\w+)\)")
_WORD = re.compile(rf"[^\W_]+(?:[{APOSTROPHES}][^\W_]+)*|[-=]>|[→➡]|[&+]")
_NO_APOSTROPHES = str.maketrans("", "", APOSTROPHES)
_SAME_AS = {"=>": "->", "→": "->", "➡": "->", "+": "&", "we're": "we", "we’re": "we"}


class Token(NamedTuple):
    word: str  # Without case, accents and apostrophes.
    typed: str
    gap: str  # Whatever stands between it and the word before.


def with_names_unstruck(source: str, names: Iterable[str]) -> str:
    """A player may be called ~~Luna~~, and whoever writes that whole name strikes nothing out."""
    for name in names:
        if "~~" in name:
            source = source.replace(name, name.replace("~", " "))
    return source


def own_pieces(source: str) -> list[Words]:
    """Nothing for a text past the limits, which the forum refuses anyway."""
    try:
        return own_words(parse(source))
    except MarkupError:
        return []


def own_text(source: str) -> str:
    return "".join(" " if piece.is_address else piece.text for piece in own_pieces(source))


def tokenize(text: str) -> list[Token]:
    """The words, followed by an empty one that carries the closing punctuation."""
    text = _SMILEY.sub(",", _INVISIBLE.sub("", text))
    text = _ABBREVIATION.sub(lambda found: found[0].replace(".", ""), text)
    text = _ASIDE.sub(r"\1", text)
    tokens, position = [], 0
    for found in _WORD.finditer(text):
        if word := _SAME_AS.get(found[0].lower()) or fold(found[0].translate(_NO_APOSTROPHES)):
            tokens.append(Token(word, found[0], text[position : found.start()]))
            position = found.end()
    return [*tokens, Token("", "", text[position:] + "\n")]


def spellings(text: str) -> set[str]:
    """The folded text, also as typed without umlauts: "wähle" gives "wahle" and "waehle"."""
    return {fold(text), fold(text.lower().replace("ä", "ae").replace("ö", "oe").replace("ü", "ue"))}


def without_repeats(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
