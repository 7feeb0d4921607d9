"""The forms that a name takes in a Polish or German sentence. All words are folded."""

import re
from itertools import product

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


def polish_forms(parts: list[str]) -> list[str]:
    """Each of the first three words may be declined: "Mglistego Żubra", "pana borsuka"."""
    return ["".join((*forms, *parts[3:])) for forms in product(*map(_polish_cases, parts[:3]))]


def german_forms(parts: list[str]) -> list[str]:
    """As in "den Hasen" and "den Großen Bären"."""
    if len(parts) == 1 and not parts[0].endswith(_GERMAN_WEAK_NOUNS):
        return []
    return ["".join((*forms, *parts[3:])) for forms in product(*map(_german_cases, parts[:3]))]


def _polish_cases(word: str) -> list[str]:
    if len(word) < 3 or word.isdigit():
        return [word]
    ending, others = next(pair for pair in _POLISH_ENDINGS if word.endswith(pair[0]))
    return [word, *(word.removesuffix(ending) + other for other in others.split())]


def _german_cases(word: str) -> list[str]:
    stem = re.sub("e[rs]?$", "", word)
    return [word, f"{stem}en", f"{stem}e"] if len(word) > 2 else [word]
