"""Choosing the story: the leader's own for this very outcome, else his more general one, else one from stock."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

import game_core
from forum.models import Persona
from forum.sql import prepared
from game_core import PUBLIC, Entry, Event
from game_core.events import ResultPublished
from werewolf.games.models import Story
from werewolf.games.village import Village
from werewolf.rulebook.stories import OPENING, Outcome, ending_of, fill, outcome_of, stock_story


class Tale(NamedTuple):
    author: Persona
    text: str


def opening_story(village: Village) -> Tale:
    return _tell(village, Outcome(OPENING), _written(village, OPENING))


def story_of(village: Village, entries: Sequence[Entry]) -> Tale | None:
    """The story for these newly public records: their result, the game's ending, or both."""
    tales = []
    if outcome := outcome_of(events := [entry.event for entry in entries if not entry.correction]):
        tales.append(_tell(village, outcome, _written_for(village, outcome, entries[0].phase, events)))
    final = village.view()
    if final.ended and (ending := ending_of(village.game.ruleset, [entry.event for entry in final.entries])):
        tales.append(_tell(village, ending, _written(village, ending.key)))
    return Tale(tales[0].author, "\n\n".join(tale.text for tale in tales)) if tales else None


def is_story_missing(village: Village) -> bool:
    """Whether closing this step now would publish a result for which no leader has written a story."""
    events = [record.event for record in game_core.close_step(village.log) if record.is_for(PUBLIC)]
    outcome = outcome_of(events)
    return outcome is not None and _written_for(village, outcome, village.view().phase.number, events) is None


def _written_for(village: Village, outcome: Outcome, phase: int, events: Sequence[Event]) -> Story | None:
    # A story for "however this round ends" is told once: not again after a hunter's shot.
    is_rounds_result = any(isinstance(event, ResultPublished) for event in events)
    return _written(village, outcome.key, (phase, outcome.key), *([(phase, "")] if is_rounds_result else []))


def _written(village: Village, key: str, *preferred: tuple[int, str]) -> Story | None:
    by_occasion = {(story.phase, story.outcome): story for story in _stories_for(village.game.pk, key)}
    return next((by_occasion[each] for each in [*preferred, (None, key)] if each in by_occasion), None)


@prepared
def _stories_for(game_id: str, key: str) -> QuerySet[Story]:
    return Story.objects.filter(Q(outcome=key) | Q(outcome=""), game=game_id).select_related("author")


def _tell(village: Village, outcome: Outcome, story: Story | None) -> Tale:
    game = village.game
    # From public facts only, so that the choice of story gives nothing away.
    variant = len(game.title) + village.view().phase.count
    text = story.text if story else stock_story(game.ruleset, outcome.key, game.language, variant)
    return Tale((story.author if story else None) or game.narrator, fill(text, village.words, outcome))
