"""Generates the players' posts. Both forums get the same seeded posts, each in its own markup."""

import random
from functools import cache
from itertools import product

NAMES = (  # noqa: SIM905
    "Anke Bodo Cornelia Dirk Elke Falk Gisela Hannes Isolde Jochen Klaus Lotte Moritz Nadine Otto Petra Quirin "
    "Rosi Sven Thekla Ulrich Wiebke"
).split()
PAGE_SIZE = 25
MARK = "MARK"  # Stands in a text where each post gets a word of its own.
TEXTS = 2_000
RARE_WORD = "wolfsbane"  # In one of the texts.
WORDS = ["".join(word) for word in product(["ba", "de", "fi", "go", "ku", "la", "me", "ni", "ro"], repeat=4)]
BBCODE = "[quote={name}]{quoted}[/quote]\n", "{first} [b]{name}[/b].\n\n{second} MARK."
MARKDOWN = "> {name}: {quoted}\n\n", "{first} **{name}**.\n\n{second} MARK."


def mark(number: int) -> str:
    return f"no{number}x"


def marks_of_last_page(posts: int) -> list[str]:
    return [mark(number) for number in range(posts - PAGE_SIZE + 1, posts + 1)]


@cache
def texts(markup: tuple[str, str]) -> list[str]:
    """Returns texts of about 50 words, as unevenly used as those of a language. Every third quotes someone."""
    lots, weights = random.Random(0), [1 / rank for rank in range(1, len(WORDS) + 1)]
    words = iter(lots.choices(WORDS, weights, k=TEXTS * 120))

    def sentence() -> str:
        return " ".join(next(words) for _ in range(lots.randint(5, 40)))

    quote, body = markup
    forms = [(quote if number % 3 == 0 else "") + body for number in range(TEXTS)]
    forms[100] += f" {RARE_WORD}"  # Past the texts that votes use.
    return [
        form.format(name=lots.choice(NAMES), quoted=sentence(), first=sentence(), second=sentence()) for form in forms
    ]
