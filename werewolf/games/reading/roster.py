"""The ways in which a player's name gets typed: whole, inflected, shortened or misspelt."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from forum.markup import fold
from werewolf.games.reading.tokens import spellings, tokenize, without_repeats

Names = tuple[str, ...]
_PART = re.compile(r"[0-9]+|[^0-9]+")
_GERMAN_WEAK_NOUNS = ("e", "bar", "baer", "held", "prinz", "graf", "spatz", "narr", "ist", "ant", "ent", "at")
# The end of a Polish name, and what the other cases put in its place. The first that fits is used.
_POLISH_ENDINGS = (
    ("iec", "ca cem cowi cu"),
    ("ziol", "zla zlem zlowi zle"),
    ("siol", "sla slem slowi sle"),
    ("rzel", "rla rlem rlowi rle"),
    ("ien", "nia niem niowi ienia ieniem ieniowi"),
    ("ab", "eba ebia ebem ebiem ebowi ebiowi aba abem abowi"),
    ("az", "eza ezem ezowi aza azem azowi"),
    ("lew", "lwa lwem lwu lewa"),
    ("ol", "ola olem olowi ole"),
    ("er", "ra rem rowi era erem erowi erze"),
    ("ec", "ca cem cowi cu eca ecem"),
    ("ek", "ka kiem kowi ku eka"),
    ("el", "la lem lowi ela elem elowi"),
    ("ies", "sa sem su"),
    ("ia", "ie i ii io iu"),
    ("ka", "ke ki ce ko kiej"),
    ("ga", "ge gi dze go"),
    ("ta", "te ty cie to tej"),
    ("da", "de dy dzie do dej"),
    ("ra", "re ry rze ro rej"),
    ("cha", "che chy sze cho chej"),
    ("a", "e y i ie o ej"),
    ("y", "ego emu ym yego"),
    ("i", "iego iemu im"),
    ("o", "a e iem em owi u"),
    ("e", "ego a em emu"),
    ("", "a owi em iem u ie ia"),
)


class Roster:
    """Spellings are folded and have no separators: "Käpt'n Keks" is "kaptnkeks" and "kaeptnkeks"."""

    def __init__(self, names: Names, polish: bool) -> None:
        self.whole: dict[str, Names] = defaultdict(tuple)
        self.inflected: dict[str, Names] = defaultdict(tuple)
        self._unnumbered: dict[str, Names] = defaultdict(tuple)
        self._parts: dict[str, Names] = defaultdict(tuple)
        self._prefixes: dict[str, Names] = defaultdict(tuple)
        for name in names:
            for parts in _parts_of(name):
                self._learn(name, parts, polish)
        self.beginnings = {word[:end] for word in (*self.whole, *self.inflected) for end in range(1, len(word))}
        self._spelt_out = list(dict.fromkeys([*self.whole, *self._unnumbered]))

    def _learn(self, name: str, parts: list[str], polish: bool) -> None:
        whole = "".join(parts)
        letters = [part for part in parts if not part.isdigit()]
        _add(self.whole, [whole], name)
        _add(self._unnumbered, ["".join(letters)], name)
        _add(self._parts, (part for part in letters if len(part) > 2), name)
        _add(self._parts, ("".join(parts[start:]) for start in range(1, len(letters) - 1)), name)
        _add(self._prefixes, (whole[:end] for end in range(3, len(whole))), name)
        if polish:
            _add(self.inflected, _declined(parts), name)
            _add(self._unnumbered, _declined(letters), name)
            _add(self._parts, (form for part in letters if len(part) > 2 for form in _cases(part)), name)
        elif len(letters) > 1 or whole.endswith(_GERMAN_WEAK_NOUNS):
            _add(self._parts, map("".join, product(*map(_german_cases, letters[:3]))), name)

    def shortened(self, word: str) -> Names:
        """Who is meant by a name without its number, by one of its words, or by its beginning."""
        if found := self._unnumbered.get(word):
            return found
        found = self._parts.get(word, ()) + self._prefixes.get(word, ())
        if not found and word[-1].isdigit():
            return self.misspelt(word) or self._unnumbered.get(word.rstrip("0123456789"), ())
        return tuple(dict.fromkeys(found + (self.misspelt(word, slips=1) if word in self._prefixes else ())))

    def misspelt(self, word: str, slips: int = 2) -> Names:
        """The nearest names. A short word must have all of a name's letters, or it may well be somebody else."""
        if not 3 <= len(word) <= 60:
            return ()
        limit = min(slips, 2 if len(word) > 8 else 1)
        near = process.extract(word, self._spelt_out, scorer=OSA.distance, score_cutoff=limit, limit=None)
        nearest = [spelling for spelling, distance, _index in near if distance == near[0][1]]
        if not nearest and word != (plain := without_repeats(word)):
            nearest = [
                spelling for spelling in self.whole if spelling[0] == word[0] and without_repeats(spelling) == plain
            ]
        found = tuple(dict.fromkeys(n for near in nearest for n in self.whole.get(near) or self._unnumbered[near]))
        is_short = len(found) == 1 and max(len(word), len(nearest[0])) < 6
        return () if is_short and (len(word) < 4 or _letters(word) != _letters(nearest[0])) else found


@lru_cache(maxsize=64)
def roster(names: Names, polish: bool) -> Roster:
    return Roster(names, polish)


def _letters(word: str) -> set[str]:
    """Without a silent h: "Brahm" has the letters of "Bram"."""
    return set(re.sub("(?<=[aeiou])h", "", word))


def _parts_of(name: str) -> list[list[str]]:
    """A name's words, capitalised parts and numbers, in each spelling."""
    neighbours = zip(f" {name}", name, f"{name[1:]} ", strict=False)
    spaced = "".join(
        f" {b}" if b.isupper() and (a.islower() or c.islower()) and a.isalpha() else b for a, b, c in neighbours
    )
    found = (
        [part for token in tokenize(way) for part in _PART.findall(token.word)] for way in sorted(spellings(spaced))
    )
    return [parts for parts in found if parts] or [[fold(name)]]


def _cases(word: str) -> list[str]:
    if len(word) < 3 or word.isdigit():
        return [word]
    ending, others = next(pair for pair in _POLISH_ENDINGS if word.endswith(pair[0]))
    return [word, *(word.removesuffix(ending) + other for other in others.split())]


def _german_cases(word: str) -> list[str]:
    """As in "den Hasen" and "den Großen Bären"."""
    stem = re.sub("e[rs]?$", "", word)
    return [word, f"{stem}en", f"{stem}e"] if len(word) > 2 else [word]


def _declined(parts: list[str]) -> list[str]:
    """Each of the first three words may be declined: "Mglistego Żubra", "pana borsuka"."""
    return ["".join((*forms, *parts[3:])) for forms in product(*map(_cases, parts[:3]))]


def _add(index: dict[str, Names], words: Iterable[str], name: str) -> None:
    for word in words:
        if word and name not in index[word]:
            index[word] += (name,)
