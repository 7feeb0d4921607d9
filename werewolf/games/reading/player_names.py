"""Finds the player whom a typed name means: whole, declined, shortened, as initials or misspelt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from forum.markup import fold
from werewolf.games.reading.declension import german_forms, polish_forms
from werewolf.games.reading.tokens import Token, spellings, tokenize, without_repeats

Names = tuple[str, ...]
Index = dict[str, Names]
LONGEST_NAME = 8  # In words.
_PART = re.compile(r"[0-9]+|[^0-9]+")
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_PET_ENDING = re.compile(r"(?:y|ie|ey|i|o|s|z|ster|sters|kins|boy|man|bro|chan|san|kun|tje|je|chen|lein)$")


class PlayerNames:
    """Every lookup gives the present names of all who fit equally well, so only a single one is an answer.

    Spellings are folded and have no separators: "Käpt'n Keks" is "kaptnkeks" and "kaeptnkeks".
    """

    def __init__(self, names: Names, former: tuple[tuple[str, str], ...], language: str) -> None:
        self.names = names
        self._whole: Index = defaultdict(tuple)
        self._declined: Index = defaultdict(tuple)
        self._unnumbered: Index = defaultdict(tuple)
        self._parts: Index = defaultdict(tuple)
        self._initials: Index = defaultdict(tuple)
        for typed, name in (*zip(names, names, strict=True), *(pair for pair in former if pair[0] not in names)):
            for parts in _parts_of(typed):
                self._learn(name, parts, language)
        self._beginnings = {word[:end] for word in (*self._whole, *self._declined) for end in range(1, len(word))}

    def _learn(self, name: str, parts: list[str], language: str) -> None:
        letters = [part for part in parts if not part.isdigit()] or parts
        runs = [parts[start:end] for start in range(len(parts)) for end in range(start + 1, len(parts) + 1)]
        _add(self._whole, ["".join(parts)], name)
        _add(self._unnumbered, ["".join(letters), "".join(parts).translate(_DIGITS_AS_LETTERS)], name)
        _add(self._parts, (word for run in runs if len(word := "".join(run)) > 1), name)
        for words in (parts, letters, letters[1:] if letters[0] == "the" else letters):
            if len(words) > 1:
                _add(self._initials, ["".join(word if word.isdigit() else word[0] for word in words)], name)
                _add(self._initials, ["".join(word if len(word) < 3 else word[0] for word in words)], name)
        if language == "pl":
            _add(self._declined, polish_forms(parts), name)
            _add(self._unnumbered, polish_forms(letters), name)
            _add(self._parts, (form for part in letters if len(part) > 2 for form in polish_forms([part])), name)
        elif language == "de":
            _add(self._parts, german_forms(letters), name)

    def spelt_out_at(self, tokens: Sequence[Token], start: int) -> tuple[Names, int]:
        """The longest whole name that begins at this word, and where it ends."""
        found: tuple[Names, int] = (), start
        word = ""
        for end in range(start, min(start + LONGEST_NAME, len(tokens))):
            if not tokens[end].word or (word and (word not in self._beginnings or "\n" in tokens[end].gap)):
                break
            word += tokens[end].word
            if names := self._whole.get(word) or self._declined.get(word):
                typed = "".join(token.gap + token.typed for token in tokens[start : end + 1])
                found = tuple(name for name in names if typed.endswith(name)) or names, end + 1
        return found

    def shortened(self, typed: str) -> Names:
        """Who is meant by a name without its number, by initials, by some of its words or by its beginning."""
        word = fold(typed)
        if found := self._whole.get(word) or self._unnumbered.get(word):
            return found
        initials = self._initials.get(word, ())
        if initials and (typed.isupper() or len(word) < 3):
            return _union([initials, self._parts.get(word, ())])
        begun = [names for whole, names in self._whole.items() if len(word) > 2 and whole.startswith(word)]
        return _union([initials, self._parts.get(word, ()), *begun])

    def misspelt(self, typed: str) -> Names:
        """The nearest names. A short word must have all of a name's letters, or it may well be somebody else."""
        word = fold(typed)
        spelt_out = self._unnumbered | self._whole
        found = _nearest(word, spelt_out, 2 if len(word) > 8 else 1) if len(word) > 3 else {}
        if len(found) == 1 and all(max(len(word), len(near)) < 6 and set(word) != set(near) for near in found):
            return ()
        stretched = (names for whole, names in self._whole.items() if without_repeats(whole) == without_repeats(word))
        return _union(found.values()) or _union(stretched) or self._unnumbered.get(word.rstrip("0123456789"), ())

    def nicknamed(self, typed: str) -> Names:
        """The liberties that are taken with a name in a public vote, where it is certain that a player is meant."""
        word = fold(typed).rstrip("0123456789")
        spelt_out = self._unnumbered | self._whole
        if len(word) < 2:
            return _union(names for whole, names in self._whole.items() if word and whole.startswith(word))
        inside = (
            names
            for whole, names in spelt_out.items()
            if whole.startswith(word) or (len(word) > 2 and whole.endswith(word)) or (len(word) > 3 and word in whole)
        )
        is_abbreviation = len(word) < 6 and word.isalnum() and not (typed.istitle() and re.search("[aeiouy]", word[1:]))
        stem = _PET_ENDING.sub("", word)
        return (
            (_union(inside) if len(word) > 2 or not typed.isupper() else ())
            or _union(names for initials, names in self._initials.items() if initials.startswith(word))
            or (self.shortened(stem) or self.shortened(without_repeats(stem)) if len(stem) > 2 else ())
            or (self._abbreviated(word) if is_abbreviation else ())
            or self._garbled(word)
        )

    def _abbreviated(self, word: str) -> Names:
        """Letters from a name, in order: best the initials of words run together, as "ts" of "twistedspoon"."""
        has_initials = _union(self._initials.values())
        as_initials, as_letters = re.compile(".+".join(word) + ".{2}"), re.compile(".*".join(word))
        run_together = _union(names for whole, names in self._whole.items() if as_initials.match(whole))
        holding = _union(names for whole, names in self._whole.items() if as_letters.match(whole))
        begun = _union(names for initials, names in self._initials.items() if word.startswith(initials))
        return (
            tuple(name for name in holding if name in begun)
            or tuple(name for name in run_together if name not in has_initials)
            or holding
        )

    def _garbled(self, word: str) -> Names:
        """A slip in a part or the beginning of a name, or several slips in a long one."""
        if len(word) < 4:
            return ()
        pieces: Index = defaultdict(tuple)
        for whole, names in (self._parts | self._unnumbered | self._whole).items():
            if whole[0] == word[0] and len(whole) > 3:
                for piece in {whole, whole[: len(word)]} if len(word) > 4 else {whole}:
                    pieces[piece] += names
        slips = 1 if len(word) < 7 else len(word) // 3
        alike = (names for whole, names in self._whole.items() if len(word) > 5 and whole[:6] == word[:6])
        return _union(_nearest(word, pieces, slips).values()) or _union(alike)


def player_names(names: Sequence[str], former: Mapping[str, str] | None = None, language: str = "") -> PlayerNames:
    """`former` maps a seat's earlier names to its present one."""
    return _cached(tuple(names), tuple(pair for pair in (former or {}).items() if pair[1] in names), language)


_cached = lru_cache(maxsize=64)(PlayerNames)


def _nearest(word: str, index: Index, slips: int) -> Index:
    distances = {other: OSA.distance(word, other, score_cutoff=slips) for other in index}
    least = min([slips, *distances.values()])
    return {other: index[other] for other, distance in distances.items() if distance == least}


def _parts_of(name: str) -> list[list[str]]:
    """A name's words, capitalised parts and numbers, in each spelling."""
    neighbours = zip(f" {name}", name, f"{name[1:]} ", strict=False)
    spaced = "".join(
        f" {b}" if b.isupper() and (a.islower() or c.islower()) and a.isalpha() else b for a, b, c in neighbours
    )
    found = (
        [part for token in tokenize(way) for part in _PART.findall(token.word)] for way in sorted(spellings(spaced))
    )
    return [parts for parts in found if parts] or [[fold(name) or name]]


def _union(groups: Iterable[Names]) -> Names:
    return tuple(dict.fromkeys(name for names in groups for name in names))


def _add(index: Index, words: Iterable[str], name: str) -> None:
    for word in words:
        if word and name not in index[word]:
            index[word] += (name,)
