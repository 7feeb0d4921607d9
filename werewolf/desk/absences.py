"""Players with a red card for missed rounds, and what replacing them would give away."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game_core import LEADER
from game_core.events import Missed, PhaseBegan
from werewolf.games.village import Village

# Whoever has since played a day and a night without a miss is back.
PHASES_ON_OFFER = 2


class Absentee(NamedTuple):
    seat: int
    name: str
    misses: int
    warning: str


def absentees(village: Village) -> list[Absentee]:
    seen, limit = village.view(LEADER), village.house.misses_for_red_card
    if limit is None or village.game.is_practice:
        return []
    return [
        Absentee(seat, village.names[seat], len(phases), betrayal_warning(village, seat))
        for seat, phases in sorted(seen.misses.items())
        if seat in seen.alive and len(phases) >= limit and seen.phase.number - max(phases) <= PHASES_ON_OFFER
    ]


def betrayal_warning(village: Village, seat: int) -> str:
    """Everyone knows how many ballots there have been, and so can count what else must have been missed."""
    seen = village.view(LEADER)
    ballots = {began.phase.number: began.phase.ballot for began in seen.events(PhaseBegan)}
    standing = [miss for miss in seen.events(Missed) if miss.seat == seat and miss.phase in seen.misses.get(seat, ())]
    if all(ballots[miss.phase] in miss.asks for miss in standing):
        return ""
    return _(
        "Careful: not all of these misses were ballots. "
        "Replacing this player for them can tell the village that the seat has a night duty."
    )
