"""Finds the answers in a log that never took effect."""

from collections.abc import Iterable

from game_core import Answered, Entry
from game_core.asks import AnswerVoided, AskKey, AskWithdrawn


def changed_answers(entries: Iterable[Entry]) -> set[int]:
    """Returns the positions of the answers that were replaced, voided or withdrawn before their result."""
    changed: set[int] = set()
    standing: dict[tuple[int, bool, AskKey], int] = {}
    for entry in entries:
        event = entry.event
        match event:
            case Answered():
                keys = [(ask, event.key[1]) for ask in (event.ask, *event.replaces)]
            case AnswerVoided(answer):
                keys = [answer.key]
            case AskWithdrawn(ask, owner):
                keys = [(ask, owner)]
            case _:
                continue
        # What was taken back changes nothing that stands, nor the other way round.
        places = [(entry.phase, entry.retracted, key) for key in keys]
        changed |= {standing.pop(place) for place in places if place in standing}
        if isinstance(event, Answered):
            standing[places[0]] = entry.position
    return changed
