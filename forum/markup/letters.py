"""Normalises typed text for storing and comparing."""

import re
import unicodedata

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Direction overrides go too: they would show a name other than the one that is counted.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_UNDECOMPOSABLE = {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}


def clean_text(text: str) -> str:
    """Returns the text with plain line breaks, and without what a database or an encoder would refuse."""
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", _LINE_BREAK.sub("\n", text)))


def fold(text: str) -> str:
    """Drops case, accents and invisible characters: "Weißdorn" and "Łucja" give "weissdorn" and "lucja"."""
    # Letter by letter, because normalising a long pile of accents at once takes quadratic time.
    return _NOT_ASCII.sub(_fold_letter, text).lower()


def _fold_letter(match: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", match[0]).casefold())
    return "".join(
        _UNDECOMPOSABLE.get(part, part) for part in parts if unicodedata.category(part) not in ("Mn", "Me", "Cf")
    )
