"""Finds mentions in text. Only the names that exist say where one ends: "@Dr. Who" or "@Tom&Jerry"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from forum.markup.letters import fold

LONGEST_NAME = 60
_QUOTED = re.compile(rf"""["„“]([^"“”\n]{{1,{LONGEST_NAME}}})["“”]""")
_PART_OF_AN_ADDRESS = re.compile(r"[\w@/]")
_TYPOGRAPHY = str.maketrans(dict.fromkeys("’‘`ʼ", "'") | dict.fromkeys("‐‑–", "-"))
# A name may take a genitive s, as in "@Annas stem".
_END_OF_NAME = re.compile(r"s?(?!\w)")


class Mention(NamedTuple):
    start: int
    end: int
    typed: str  # Without the @ and any quotation marks.
    key: str


def name_key(name: str) -> str:
    """Returns a name without its case, accents, odd spacing and a phone's curly apostrophes."""
    return " ".join(fold(name.translate(_TYPOGRAPHY)).split())


class Names:
    """The names that an @ can mean."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._keys = {name_key(name) for name in names} - {""}
        self._starts = {key[:length] for key in self._keys for length in range(len(key) + 1)}

    def mentions_in(self, text: str) -> Iterator[Mention]:
        end = 0
        for sign in re.finditer("@", text) if self._keys else ():
            start = sign.start()
            follows_mention = end > 0 and start - end <= 1  # As in "@Anna/@Bram".
            if start < end or (start and not follows_mention and _PART_OF_AN_ADDRESS.match(text, start - 1)):
                continue
            if mention := self._at(text, start):
                end = mention.end
                yield mention

    def _at(self, text: str, start: int) -> Mention | None:
        """Returns the longest name after the @ at `start`."""
        if quoted := _QUOTED.match(text, start + 1):
            key = name_key(quoted[1])
            return Mention(start, quoted.end(), quoted[1], key) if key in self._keys else None
        found, key = None, ""
        for end, letter in enumerate(text[start + 1 : start + 1 + LONGEST_NAME].partition("\n")[0], start + 2):
            key += " " if letter.isspace() else name_key(letter)
            if key not in self._starts:
                break
            if key in self._keys and _ends_name(text, end):
                found = Mention(start, end, text[start + 1 : end], key)
        return found


def _ends_name(text: str, end: int) -> bool:
    """Says whether a name can end here. "@Bob-san" means Bob, but "@Anna-Lena" and "@Lena.K" are other people."""
    after = text[end : end + 3]
    if after[1:2].isupper() and (after[0] == "-" or (after[0] == "." and not after[2:].isalpha())):
        return False
    return bool(_END_OF_NAME.match(text, end))
