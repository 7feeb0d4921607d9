"""Players who are away, are prodded or have a red card for missed rounds, and what replacing them gives away."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from game_core import LEADER
from game_core.events import Missed, PhaseBegan
from werewolf.games.conduct import away, idlers
from werewolf.games.context import GameContext

# Whoever has since played a day and a night without a miss is back.
PHASES_ON_OFFER = 2


class Absentee(NamedTuple):
    seat: int
    name: str
    misses: int
    warning: str


class Idler(NamedTuple):
    seat: int
    name: str
    away: str
    prodded_at: datetime | None  # Only while the prod is unanswered.
    prods: int
    is_overdue: bool
    is_silent: bool  # He has not posted since his last prod, though being away may have answered it.


def idlers_of(context: GameContext) -> list[Idler]:
    """The living who are away, or have been prodded in this game."""
    silences = {silence.player.seat: silence for silence in idlers.silences(context)}
    listed = []
    for seat in context.view().alive:
        player, silence = context.seated[seat], silences.get(seat)
        if (absence := away.describe(context, player)) or player.prods:
            prodded_at, is_overdue = (silence.prodded_at, silence.is_reported) if silence else (None, False)
            is_silent = bool(silence and player.prodded_at and player.prodded_at > silence.last_post_at)
            listed.append(Idler(seat, player.persona.name, absence, prodded_at, player.prods, is_overdue, is_silent))
    return listed


def absentees(context: GameContext) -> list[Absentee]:
    seen, limit = context.view(LEADER), context.house.misses_for_red_card
    if limit is None or context.game.is_practice:
        return []
    return [
        Absentee(seat, context.names[seat], len(phases), secrecy_warning(context, seat))
        for seat, phases in sorted(seen.misses.items())
        if seat in seen.alive and len(phases) >= limit and seen.phase.number - max(phases) <= PHASES_ON_OFFER
    ]


def secrecy_warning(context: GameContext, seat: int) -> str:
    """Warns the leader if replacing this player would give a secret away.

    Everyone knows how many ballots there have been, and so can count what else must have been missed.
    """
    seen = context.view(LEADER)
    ballots = {began.phase.number: began.phase.ballot for began in seen.events(PhaseBegan)}
    standing = [miss for miss in seen.events(Missed) if miss.seat == seat and miss.phase in seen.misses.get(seat, ())]
    if all(ballots[miss.phase] in miss.asks for miss in standing):
        return ""
    return _(
        "Careful: some of these missed rounds were night actions. Replacing this player for them can tell the village "
        "that they have a night role."
    )
