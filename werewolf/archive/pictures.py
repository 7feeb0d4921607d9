"""The replay's two pictures: who voted for whom, and where the cards lay."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from django.utils.text import Truncator, capfirst

from game_core import CardsSwapped, View
from werewolf.archive.finished import FinishedGame
from werewolf.rulebook import Wording

# In the units of a picture 300 wide, which is about what a phone leaves. It grows downward, so names keep their size.
ROW = 21
BETWEEN_GROUPS = 12
LONGEST_NAME = 13


class Voter(NamedTuple):
    label: str
    tint: str
    y: int


class VoteGroup(NamedTuple):
    """The votes for one player, gathered into one point."""

    label: str
    tint: str
    y: int
    voters: list[Voter]
    leads: bool
    target: str  # In full, as is `sentence`, for the text beside the picture.
    sentence: str


class VotePicture(NamedTuple):
    sheaves: list[VoteGroup]
    height: int


class TableCard(NamedTuple):
    holder: str
    glyph: str
    role: str
    tint: str
    moved: bool


def vote_picture(
    context: FinishedGame, words: Wording, votes: Sequence[tuple[int, int]], roles: Mapping[int, str]
) -> VotePicture:
    """Lays out who voted for whom. `roles` are those that the viewer knew at the count."""

    name_of_role, glyph_of, tint_of = cache(words.role), cache(words.glyph), cache(context.tint)

    def label(seat: int) -> str:
        glyph = glyph_of(roles[seat]) if seat in roles else ""
        name = words.name(seat)
        return f"{glyph} {Truncator(name).chars(LONGEST_NAME) if len(name) > LONGEST_NAME else name}".strip()

    def in_full(seat: int) -> str:
        return f"{words.name(seat)} ({name_of_role(roles[seat])})" if seat in roles else words.name(seat)

    by_target: dict[int, list[int]] = {}
    for voter, target in votes:
        by_target.setdefault(target, []).append(voter)
    most = max(map(len, by_target.values()))
    sheaves, top = [], 2
    for target, seats in sorted(by_target.items(), key=lambda item: (-len(item[1]), item[0])):
        seats.sort(key=lambda seat: tint_of(roles.get(seat)))
        voters = [
            Voter(label(seat), tint_of(roles.get(seat)), top + ROW * row + ROW // 2) for row, seat in enumerate(seats)
        ]
        sheaves.append(
            VoteGroup(
                label=label(target),
                tint=tint_of(roles.get(target)),
                y=(voters[0].y + voters[-1].y) // 2,
                voters=voters,
                leads=len(seats) == most,
                target=in_full(target),
                sentence=", ".join(map(in_full, seats)),
            )
        )
        top += ROW * len(seats) + BETWEEN_GROUPS
    return VotePicture(sheaves, top - BETWEEN_GROUPS + 2)


def cards_on_the_table(context: FinishedGame, words: Wording, then: View, swap: CardsSwapped | None) -> list[TableCard]:
    """Every card in a view that knows them all, with the two that have just changed places marked."""
    moved = {(swap.first, False), (swap.second, swap.centre)} if swap else set()
    places = [(seat, False, role) for seat, role in then.roles.items()]
    places += [(number, True, role) for number, role in enumerate(then.centre, 1)]
    return [
        TableCard(
            holder=capfirst(words.names([place], centre=True)) if centre else words.name(place),
            glyph=words.glyph(role),
            role=words.role(role),
            tint=context.tint(role),
            moved=(place, centre) in moved,
        )
        for place, centre, role in places
    ]
