"""Which names a person may take, and when two names could be mistaken for each other."""

import re
import unicodedata
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30
PUNCTUATION = " '._-!*+~^&"
# Other scripts are left out because some of them can imitate a whole Latin name.
SCRIPTS = ("LATIN", "GREEK", "CYRILLIC", "CJK", "HIRAGANA", "KATAKANA", "HANGUL SYLLABLE")

TYPOGRAPHY = str.maketrans(dict.fromkeys("’‘`´ʼ′", "'") | dict.fromkeys("‐‑‒–—−", "-"))
BLANK_LETTERS = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f]")
LATIN_BASE = re.compile(r"LATIN .*?\b([A-Z]{1,2})(?: WITH .*| BAR)?")
CYRILLIC_TWINS = str.maketrans(
    "АВЕЅІЈКМНОРСТУХҮԚԜӀҺԌѴавеѕіјкмнорстухүԛԝӏһԁѵпгь",
    "ABESIJKMHOPCTYXYQWIhGVabesijkmhopctyxyqwlhdvnrb",
)
GREEK_TWINS = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧͿϜϺαβγεηικνορτυχωϳ", "ABEZHIKMNOPTYXJFMabyenikvoptuxwj")
RARE_LATIN_TWINS = str.maketrans("ɑɩƖǀÐðƄƅꞵꞴ", "ailIDdbbbB")

# The voice of the site and the name left by a deleted account, in every language.
RESERVED = re.compile(
    r"(the|de|der|die)?(narrator(ka)?|verteller|vertelster|erzae?hler(in)?|system|systeem"
    r"|formermember|oudlid|exmitglied|bylyczlonek|kontousuniete)[\dio]*"
)


class Keys(NamedTuple):
    """The two keys by which names are compared. Names look alike if either is equal.

    One key cannot do: a capital I is both a large i and the twin of l, which would make Ilse and Lise one name.
    """

    spelling: str  # The same letters, whatever their case.
    shape: str  # The same strokes: I, l and 1 are one.


def look_alike_keys(name: str) -> Keys:
    letters = _bare_letters(tidy(name))
    return Keys(
        spelling=_as_latin(letters.casefold()).casefold().translate(str.maketrans("10", "io")),
        shape=_as_latin(letters).translate(str.maketrans("I10", "llo")).casefold(),
    )


def look_alike(one: str, other: str) -> bool:
    return any(mine == theirs for mine, theirs in zip(look_alike_keys(one), look_alike_keys(other), strict=True))


def tidy(typed: str) -> str:
    """Undoes what phones and pasting do to a name: curly quotes, odd spaces, invisible characters."""
    visible = "".join(char for char in BLANK_LETTERS.sub("", typed) if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible.translate(TYPOGRAPHY)).split())


def clean_name(typed: str) -> str:
    """Gives the name as it is stored, or raises `ValidationError`. Does not ask whether somebody has it."""
    # The first test spares us the work of tidying a megabyte.
    if len(typed) > 10 * MAX_LENGTH or len(name := tidy(typed)) > MAX_LENGTH:
        raise ValidationError(_("A name has at most %(limit)d characters.") % {"limit": MAX_LENGTH})
    if refused := next((char for char in name if not _is_allowed(char)), None):
        raise ValidationError(
            _("A name cannot contain %(character)s. Use letters, digits, spaces and . _ - '")
            % {"character": refused if refused.isprintable() else f"U+{ord(refused):04X}"}
        )
    if not any(char.isalpha() for char in name):
        raise ValidationError(_("A name needs at least one letter."))
    if any(RESERVED.fullmatch(key) for key in look_alike_keys(name)):
        raise ValidationError(_("The site itself uses this name. Please choose another."))
    return name


def _is_allowed(char: str) -> bool:
    if char.isalpha():
        return unicodedata.name(char, "").startswith(SCRIPTS)
    return char in PUNCTUATION or char in "0123456789"


def _bare_letters(name: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", name) if char.isalnum())


def _as_latin(letters: str) -> str:
    twins = letters.translate(CYRILLIC_TWINS).translate(GREEK_TWINS).translate(RARE_LATIN_TWINS)
    return "".join(map(_latin_base, twins.replace("ß", "ss")))


def _latin_base(char: str) -> str:
    """The plain letter behind ł, ø or ᴀ, taken from its Unicode name, since Unicode does not decompose those."""
    base = LATIN_BASE.fullmatch(unicodedata.name(char, ""))
    if not base:
        return char
    return base[1] if char.isupper() else base[1].lower()
