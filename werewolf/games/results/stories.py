"""Choosing the story: the leader's own for this very outcome, else his more general one, else one from stock."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

import game_core
from forum.models import Persona
from forum.sql import prepared
from game_core import PUBLIC, Entry, Event
from game_core.events import ResultPublished
from werewolf.games.context import GameContext
from werewolf.games.models import Story
from werewolf.rulebook.stories import OPENING, Outcome, ending_of, fill, outcome_of, stock_story


class ChosenStory(NamedTuple):
    author: Persona
    text: str


def opening_story(context: GameContext) -> ChosenStory:
    return _filled(context, Outcome(OPENING), _written(context, OPENING))


def story_of(context: GameContext, entries: Sequence[Entry]) -> ChosenStory | None:
    """The story for these newly public records: their result, the game's ending, or both."""
    chosen = []
    if outcome := outcome_of(context.rulebook, events := [entry.event for entry in entries if not entry.correction]):
        chosen.append(_filled(context, outcome, _written_for(context, outcome, entries[0].phase, events)))
    final = context.view()
    if final.ended and (ending := ending_of(context.rulebook, [entry.event for entry in final.entries])):
        chosen.append(_filled(context, ending, _written(context, ending.key)))
    return ChosenStory(chosen[0].author, "\n\n".join(story.text for story in chosen)) if chosen else None


def is_story_missing(context: GameContext) -> bool:
    """Whether closing this step now would publish a result for which no leader has written a story."""
    events = [record.event for record in game_core.close_step(context.log) if record.is_for(PUBLIC)]
    outcome = outcome_of(context.rulebook, events)
    return outcome is not None and _written_for(context, outcome, context.view().phase.number, events) is None


def _written_for(context: GameContext, outcome: Outcome, phase: int, events: Sequence[Event]) -> Story | None:
    # A story for "however this round ends" is told once: not again after a hunter's shot.
    is_rounds_result = any(isinstance(event, ResultPublished) for event in events)
    return _written(context, outcome.key, (phase, outcome.key), *([(phase, "")] if is_rounds_result else []))


def _written(context: GameContext, key: str, *preferred: tuple[int, str]) -> Story | None:
    by_slot = {(story.phase, story.outcome): story for story in _stories_for(context.game.pk, key)}
    return next((by_slot[each] for each in [*preferred, (None, key)] if each in by_slot), None)


@prepared
def _stories_for(game_id: str, key: str) -> QuerySet[Story]:
    return Story.objects.filter(Q(outcome=key) | Q(outcome=""), game=game_id).select_related("author")


def _filled(context: GameContext, outcome: Outcome, story: Story | None) -> ChosenStory:
    game = context.game
    # From public facts only, so that the choice of story gives nothing away.
    variant = len(game.title) + context.view().phase.count
    text = story.text if story else stock_story(context.rulebook, outcome.key, game.language, variant)
    return ChosenStory((story.author if story else None) or game.narrator, fill(text, context.words, outcome))
