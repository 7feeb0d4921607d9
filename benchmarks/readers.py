"""Checks that reading a post takes time in proportion to its length. Run: uv run python benchmarks/readers.py

Each text is read at a tenth of the limit and at the limit, with 40 names. A ratio near 10 is linear, 100 quadratic.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from timeit import repeat

from forum.markup import MAX_LENGTH, parse, render
from werewolf.games.reading import read_colour_vote, read_name, read_signup, read_vote

WORST_RATIO = 25
NAMES = [
    f"{first}{second}"
    for first in ("Nebel", "Moor", "Drop", "Mist", "Wald")
    for second in ("krähe", "licht", "veter", "bank_77", "kauz", " Jo", "geist", "fee")
]
ORDINARY = (
    "Hoi! Lastige ronde: Moorlicht zegt weinig en [b]Waldkauz[/b] veel. Ik stem op [color=blue]Dropveter[/color]. "
)
UNITS = {
    "ordinary": ORDINARY,
    "one clause": "ik stem op Moorlicht of ",
    "near names": "Nebelkrhae Moorlihct Waldkuaz ",
    "one word": "a",
    "punctuation": "(. ",
    "accents": "\u0301\u0316",
    "open brackets": '[quote="[url=[',
    "many tags": "[color=red]Waldfee[/color] x ",
    "typed votes": "[b]unvote, vote: Waldkuaz[/b] ",
    "links": "www.a.b/(@a.a. ",
    "sign-ups": "ik doe ich bin dabei mich ",
}
READERS: dict[str, Callable[[str], object]] = {
    "render": lambda text: render(parse(text)),
    "sign-up": partial(read_signup, language="nl"),
    "name": partial(read_name, names=NAMES, sender="Waldfee", language="nl"),
    "typed": partial(read_vote, names=NAMES, sender="Waldfee", language="nl", former={}),
    "colour": partial(read_colour_vote, names=NAMES),
}


def seconds(reader: Callable[[str], object], text: str, rounds: int = 3) -> float:
    return min(repeat(partial(reader, text), timer=time.process_time, number=1, repeat=rounds))


def main() -> int:
    print(
        "An ordinary post:",
        ", ".join(f"{name} {seconds(read, ORDINARY, 50) * 1000:.2f} ms" for name, read in READERS.items()),
    )
    print(f"{'':14}", *(f"{name:>16}" for name in READERS))
    ratios = []
    for kind, unit in UNITS.items():
        text = unit * (MAX_LENGTH // len(unit))
        times = [(seconds(read, text), seconds(read, text[: MAX_LENGTH // 10])) for read in READERS.values()]
        ratios += [long / short for long, short in times]
        print(f"{kind:14}", *(f"{long * 1000:6.0f} ms x{long / short:5.1f}" for long, short in times))
    return int(max(ratios) > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
