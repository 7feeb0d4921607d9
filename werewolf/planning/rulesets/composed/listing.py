"""Reads and writes the builder's list: a host's role list, with two additions of ours.

2× Mafia goon
1× {town 2-target manual:1} Oracle      a card in the engine's own words, and the name of its manual role
Draw 1: Town cop; Townie                the lines of one draw are alternatives, of which the seed picks one
Draw 1 (3): 2× Town mason               with a weight
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import get_language, override, pgettext

from game_core import Alternative, Setup, SetupError
from game_core.rulesets.composed import parse_card
from werewolf.games.reading import read_role_list
from werewolf.games.reading.rulesets.cards import Doubt, named_faction
from werewolf.games.reading.rulesets.role_lists import ListedCard
from werewolf.rulebook.rulesets.composed import COMPOSED
from werewolf.rulebook.rulesets.composed.cards import manual_key
from werewolf.rulebook.rulesets.composed.names import FACTION_WORDS

LONGEST_LIST = 10_000
LONGEST_NAME = 40
_DRAW = re.compile(r"(?:draw|loting|los|losowanie) ?([0-9]{1,2}) ?(?:\(([0-9]{1,2})\))? ?:(.*)", re.I)
_COUNTED = re.compile(r"([0-9]{1,2}) ?[x×] (.+)", re.I)
_EXACT = re.compile(r"(?:([0-9]{1,2}) ?[x×] ?)?(\{([^{}]*)\} ?(.*))", re.I)


@dataclass
class Line:
    text: str  # without its count
    count: int
    card: str | None  # None if it is not understood
    manual_name: str = ""
    heading: str = ""  # the side under which it stands, as it is written again
    side: str = ""  # the one that a line names, if it is not understood
    doubt: Doubt | SetupError = Doubt.NO_CARD

    @classmethod
    def of(cls, card: str, count: int = 1, names: Mapping[str, str] | None = None) -> "Line":
        """Returns the line for a card: its usual name if that reads back as this card, else the engine's words."""
        key = manual_key_of(card)
        usual = capfirst(str(COMPOSED.roles[card].name))
        if not key and read_role_list(f"1× {usual}", language=_languages()[0]).deck == (card,):
            return cls(usual, count, card)
        name = (names or {}).get(key, "")
        return cls(f"{{{card}}} {name}".strip(), count, card, name)

    @property
    def label(self) -> str:
        """Tells it from the same words under another heading."""
        return self.with_heading(self.text)

    def with_heading(self, text: str) -> str:
        return f"{self.heading}: {text}" if self.heading else text

    def __str__(self) -> str:
        return f"{self.count}× {self.text}"


@dataclass
class DrawLine:
    number: int
    weight: int
    lines: list[Line]

    def __str__(self) -> str:
        weight = "" if self.weight == 1 else f" ({self.weight})"
        cards = "; ".join(line.with_heading(str(line).removeprefix("1× ")) for line in self.lines)
        return f"{pgettext('starts a line of a role list', 'Draw')} {self.number}{weight}: {cards}"


@dataclass
class Listing:
    title: str = ""
    fixed: list[Line] = field(default_factory=list)
    drawn: list[DrawLine] = field(default_factory=list)

    @classmethod
    def of(cls, setup: Setup, names: Mapping[str, str]) -> "Listing":
        def lines(cards: Iterable[str]) -> list[Line]:
            return [Line.of(card, count, names) for card, count in Counter(cards).items()]

        slots = enumerate(setup.slots, 1)
        return cls(
            "", lines(setup.deck), [DrawLine(n, one.weight, lines(one.cards)) for n, slot in slots for one in slot]
        )

    @property
    def lines(self) -> list[Line]:
        return [*self.fixed, *(line for draw in self.drawn for line in draw.lines)]

    @property
    def cards(self) -> list[str]:
        """Every card that may be dealt, once."""
        return list(dict.fromkeys(_cards(self.lines)))

    @property
    def unread(self) -> dict[str, Line]:
        return {line.label: line for line in self.lines if line.card is None}

    @property
    def manual_names(self) -> dict[str, str]:
        return {manual_key_of(line.card): line.manual_name for line in self.lines if line.card and line.manual_name}

    def setup(self) -> Setup:
        """Returns the cards that were understood, as a setup without options."""
        slots: dict[int, list[Alternative]] = {}
        for draw in self.drawn:
            slots.setdefault(draw.number, []).append(Alternative(_cards(draw.lines), draw.weight))
        deck = _cards(self.fixed)
        seats = len(deck) + sum(len(slot[0].cards) for slot in slots.values())
        return Setup(COMPOSED.id, seats, deck, slots=tuple(map(tuple, slots.values())))

    def add(self, card: str) -> None:
        if line := next((line for line in self.fixed if line.card == card), None):
            line.count += 1
        else:
            self.fixed.append(Line.of(card))

    def take_out(self, card: str) -> None:
        if line := next((line for line in self.fixed if line.card == card and line.count), None):
            line.count -= 1

    def free_manual_key(self) -> str:
        taken = {manual_key_of(card) for card in self.cards}
        return next(key for number in range(1, len(taken) + 2) if (key := f"manual:{number}") not in taken)

    def __str__(self) -> str:
        # A heading holds for all that follows it, so the lines without one come first.
        under: dict[str, list[str]] = {"": [f"# {self.title}"] if self.title else []}
        for line in self.fixed:
            if line.count:
                under.setdefault(line.heading, [f"{line.heading}:"]).append(str(line))
        return "\n".join([*(row for rows in under.values() for row in rows), *map(str, self.drawn)])


def read_listing(text: str) -> Listing:
    """Reads a list in the active language, or in another of the site's if that understands more of it."""
    readings = []
    for language in _languages():
        readings.append(_read(text, language))
        if not readings[-1].unread:
            break
    return min(readings, key=lambda listing: len(listing.unread))


def manual_key_of(card: str) -> str:
    return next(filter(None, map(manual_key, parse_card(card).abilities)), "")


def _languages() -> list[str]:
    return sorted((code for code, _name in settings.LANGUAGES), key=lambda code: code != get_language())


def _cards(lines: Iterable[Line]) -> tuple[str, ...]:
    return tuple(line.card for line in lines if line.card for _ in range(line.count))


def _read(text: str, language: str) -> Listing:
    usual, exact, drawn = [], [], []
    for row in (" ".join(row.split()) for row in text.splitlines()):
        if found := _DRAW.fullmatch(row):
            lines = [line for part in found[3].split(";") for line in _read_part(part.strip(), language)]
            drawn.append(DrawLine(int(found[1]), int(found[2] or 1), lines))
        elif line := _read_exact(row):
            exact.append(line)
        else:
            usual.append(row)
    read = read_role_list("\n".join(usual), language=language)
    return Listing(read.title, [*(_line(each, language) for each in read.lines), *exact], drawn)


def _read_part(part: str, language: str) -> list[Line]:
    if line := _read_exact(part):
        return [line]
    return [_line(each, language) for each in read_role_list(part, language=language).lines]


def _line(read: ListedCard, language: str) -> Line:
    line = Line(read.text, read.count, read.card, doubt=read.doubt)
    if read.heading:
        with override(language):
            line.heading = capfirst(str(FACTION_WORDS[read.heading].label))
    if read.card is None:
        line.side = named_faction(read.text, language, read.heading) or ""
        # The reader leaves the count on "2x Time Traveller", which starts like a number of shots.
        if read.count == 1 and (found := _COUNTED.fullmatch(read.text)):
            line.text, line.count = found[2], int(found[1])
    return line


def _read_exact(row: str) -> Line | None:
    if not (found := _EXACT.fullmatch(row)):
        return None
    count, text, name = int(found[1] or 1), found[2], found[4]
    try:
        card = parse_card(found[3]).text
    except SetupError as error:
        return Line(text, count, None, side=named_faction(found[3], "en", None) or "", doubt=error)
    is_clear = not name or (manual_key_of(card) and name == as_name(name))
    return Line(text, count, card, name) if is_clear else Line(text, count, None, side=parse_card(card).faction)


def as_name(text: str) -> str:
    """Returns a text as a manual role's name: short, and without what could end its line or open a tag in a post."""
    return " ".join(re.sub(r"[\[\]{};]", " ", text).split())[:LONGEST_NAME].strip()
