"""A game's story so far, in sentences, as one viewer knows it."""

from typing import NamedTuple

from game_core import LEADER, Answered, View, Viewer
from game_core.events import Missed, MissStruck, PhaseBegan, Replaced
from werewolf.games.context import GameContext
from werewolf.games.models import Ruling
from werewolf.games.results.changed_answers import changed_answers
from werewolf.games.results.delivered_texts import texts_with
from werewolf.games.results.private_results import is_knowledge, taken_back

PRIVATE_ANSWER = "private_answer"  # The kind of ruling in which a leader answers a night choice by hand.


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
    changed = changed_answers(seen.entries)
    lines: dict[int, list[str]] = {}
    for entry in seen.entries:
        event = entry.event
        is_others_vote = (
            isinstance(event, Answered) and event.public and event.seat != seen.seat and not event.by_leader
        )
        if not entry.phase or entry.position in changed or is_others_vote or isinstance(event, PhaseBegan):
            continue
        if entry.retracted and not is_knowledge(context, event, seen.seat):
            continue
        if isinstance(event, Missed | MissStruck) and entry.position < taken_over.get(event.seat, 0):
            continue
        if line := " ".join([words.sentence(event, you=seen.seat), *texts_with(context, entry)]):
            lines.setdefault(entry.phase, []).append(taken_back(line) if entry.retracted else line)
    for answer in private_answers(context, seen.viewer):
        lines.setdefault(answer.phase, []).append(answer.text)
    return [TimelinePhase(titles[phase], lines[phase]) for phase in sorted(lines, reverse=True)]


def private_answers(context: GameContext, viewer: Viewer) -> list[Ruling]:
    """What leaders have answered to night choices by hand, as far as this viewer was told."""
    answers = context.game.rulings.filter(kind=PRIVATE_ANSWER)
    if viewer is LEADER:
        return list(answers)
    return list(answers.filter(seat=viewer)) if isinstance(viewer, int) else []
