"""Reads a pasted list of roles, with its counts, bullets, headings and title."""

import re
from dataclasses import dataclass, field

from game_core import SetupError
from game_core.rulesets.composed import FACTIONS, ROLES, Card
from werewolf.games.reading.rulesets.card_terms import terms_of, without_markup
from werewolf.games.reading.rulesets.cards import LONGEST_TEXT, Doubt, card_or_doubt

MOST_LINES = 120
_WHOLE_CARDS = frozenset((*FACTIONS, "vanilla", "goon"))  # Terms that stand once on a card.
_BULLET = re.compile(r"\s*(?:[-–—*•·▪◦>+#]+|[0-9]{1,2}[.)](?![0-9]))\s*")
_LEADING_COUNT = re.compile(r"(?:[x×]([0-9]{1,2})\s|([0-9]{1,2})\s*[x×]\s|([0-9]{1,2})[x×]|(\w+)\s)\s*", re.I)
_TRAILING_COUNT = re.compile(
    r"(?:\s\(?[x×]\s?([0-9]{1,2})\)?|\s\(?([0-9]{1,2})\s?[x×]\)?|\s?[(\[]([0-9]{1,2})[)\]]|[:=\t]\s*([0-9]{1,2}))\.?$",
    re.I,
)
_TOTAL = re.compile(r"\W*(?:total\W*)?[0-9]{1,2} players(?: total)?\W*|\W*(?:total|players)\W*[0-9]{1,2}\W*", re.I)
_BETWEEN_CARDS = re.compile(r"[,;](?![^(\[]*[)\]])")


@dataclass(frozen=True)
class ListedCard:
    text: str  # the line as typed, without its bullet and count
    count: int
    card: str | None  # None if it is not understood
    heading: str | None = None  # the faction under which it stands
    doubt: Doubt | SetupError = field(default=Doubt.NO_CARD, compare=False)  # why it is not understood


@dataclass(frozen=True)
class RoleList:
    title: str
    lines: tuple[ListedCard, ...]

    @property
    def deck(self) -> tuple[str, ...] | None:
        """Every card, if every line is understood."""
        cards = [line.card for line in self.lines for _ in range(line.count)]
        return None if None in cards else tuple(filter(None, cards))


def read_role_list(text: str, *, language: str) -> RoleList:
    """Read one role a line, or several between commas. What lies past `MOST_LINES` is one unread line."""
    rows = [row.strip() for row in without_markup(text).replace("[*]", "\n* ").strip().splitlines()]
    title = rows.pop(0).strip("#*=: ") if _has_title(rows, language) else ""
    rows = [row for row in rows if any(map(str.isalnum, row))]
    rows, rest = rows[:MOST_LINES], rows[MOST_LINES:]
    lines: list[ListedCard] = []
    faction = None
    for place, row in enumerate(rows):
        if _TOTAL.fullmatch(row):
            continue
        if heading := _heading(row, rows[place + 1 :], language):
            faction = heading if heading in FACTIONS else None
        else:
            lines += _read_row(row, language, faction)
    return RoleList(title, (*lines, *([ListedCard("\n".join(rest), 1, None)] if rest else [])))


def _without_bullet(row: str) -> str:
    return row[found.end() :] if (found := _BULLET.match(row)) else row


def _counted(row: str, language: str) -> tuple[int | None, str]:
    """Split a row into its count, if it has one, and the rest. The 2 of "2 shot cop" is no count."""
    if len(row) > LONGEST_TEXT:
        return None, row
    if found := _LEADING_COUNT.match(row):
        number, rest = terms_of(next(filter(None, found.groups())), language), row[found.end() :]
        if len(number) == 1 and number[0].isdecimal() and terms_of(rest, language)[:1] not in ([], ["shot"]):
            return int(number[0]), rest
    if found := _TRAILING_COUNT.search(row):
        return int(next(filter(None, found.groups()))), row[: found.start()].strip()
    return None, row


def _read_row(row: str, language: str, faction: str | None) -> list[ListedCard]:
    row = _without_bullet(row)
    if len(row) > LONGEST_TEXT:
        return [_listed(row, language, faction)]
    start, _, listed = row.partition(":")
    side = _heading(f"{start}:", [], language) if any(map(str.isalpha, listed)) else None
    if side in FACTIONS:  # "Mafia: Goon, Roleblocker"
        row, faction = listed.strip(), side
    parts = [part.strip() for part in _BETWEEN_CARDS.split(row) if part.strip()]
    cards = [_listed(part, language, faction) for part in parts]
    is_counted = [_counted(part, language)[0] is not None for part in parts]
    has_side = [not _WHOLE_CARDS.isdisjoint(terms_of(part, language)) for part in parts]
    whole = _listed(row, language, faction)
    if len(parts) < 2:
        return [whole]
    if all(is_counted):
        return cards
    if not any(line.card for line in cards[1:]):  # "Vigilante, 2 shots"
        return [whole]
    unclear = ListedCard(row, 1, None, faction, Doubt.ONE_OR_SEVERAL)
    if side or any(is_counted) or any(has_side[1:]):
        # A part that is no card may belong to its neighbour, and a jack's roles look like cards.
        is_plain = all(line.card for line in cards) and "jack" not in terms_of(row, language)
        return cards if is_plain else [unclear]
    # "Town Cop, Neighbor" is one card, but "Cop, Doctor" may be two.
    return [whole if has_side[0] or "jack" in terms_of(row, language) else unclear]


def _listed(text: str, language: str, faction: str | None) -> ListedCard:
    count, rest = _counted(text, language)
    count, read = 1 if count is None else count, card_or_doubt(rest, language, faction)
    if isinstance(read, Card):
        return ListedCard(rest, count, read.text, faction)
    return ListedCard(rest, count, None, faction, read)


def _heading(row: str, following: list[str], language: str) -> str | None:
    """Return what a row such as "Town:" is the heading of. "Mafia (2)" is one only if two mafia cards follow."""
    count, rest = _counted(_without_bullet(row).strip("*: "), language)
    terms = [term for term in terms_of(rest[:LONGEST_TEXT], language) if term not in ("title", "filler")]
    if len(terms) != 1 or terms[0] not in (*FACTIONS, "third_party"):
        return None
    if row.rstrip("* ").endswith(":"):
        return terms[0]
    left = count if count and row.endswith(")") else -1
    for later in following:
        if left <= 0:
            break
        lines = _read_row(later, language, terms[0])
        if any(line.card and line.card.split()[0] != terms[0] for line in lines):
            return None
        left -= sum(line.count for line in lines)
    return terms[0] if left == 0 else None


def _has_title(rows: list[str], language: str) -> bool:
    """Whether the first row is no card, and stands apart from those that follow."""
    if len(rows) < 2 or len(first := rows[0]) > LONGEST_TEXT or _heading(first, rows[1:MOST_LINES], language):
        return False
    terms = terms_of(first, language)
    if any(line.card for line in _read_row(first, language, None)):
        return False
    if first.endswith(":") or first.startswith("#") or ("title" in terms and terms[0] not in FACTIONS):
        return True

    def is_marked(row: str) -> bool:
        return bool(_BULLET.match(row)) or _counted(row, language)[0] is not None

    like_a_card = is_marked(first) or any(term in ROLES for term in terms) or any(t in FACTIONS for t in terms[:1])
    return not like_a_card and (
        not any(map(str.isalnum, rows[1])) or all(map(is_marked, filter(None, rows[1:MOST_LINES])))
    )
