"""A game's story so far, in sentences, as one viewer knows it."""

from typing import NamedTuple

from game_core import Answered, View
from game_core.events import Missed, PhaseBegan, Replaced
from werewolf.games.context import GameContext


class TimelinePhase(NamedTuple):
    title: str
    lines: list[str]


def timeline(context: GameContext, seen: View) -> list[TimelinePhase]:
    """Lists what a viewer knows, the newest phase first. Other people's public votes are left to the count."""
    words = context.words
    titles = {
        entry.phase: words.phase(entry.event.phase) for entry in seen.entries if isinstance(entry.event, PhaseBegan)
    }
    # A miss lapses with the player who made it.
    taken_over = {entry.event.seat: entry.position for entry in seen.entries if isinstance(entry.event, Replaced)}
    lines: dict[int, list[str]] = {}
    for entry in seen.entries:
        event = entry.event
        is_others_vote = isinstance(event, Answered) and event.public and event.seat != seen.seat
        if not entry.phase or entry.retracted or is_others_vote or isinstance(event, PhaseBegan):
            continue
        if isinstance(event, Missed) and entry.position < taken_over.get(event.seat, 0):
            continue
        if line := words.sentence(event, you=seen.seat):
            lines.setdefault(entry.phase, []).append(line)
    return [TimelinePhase(titles[phase], lines[phase]) for phase in sorted(lines, reverse=True)]
