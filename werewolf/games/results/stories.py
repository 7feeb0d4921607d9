"""Choosing the story: the leader's own for this very outcome, else his more general one, else one from stock."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

import game_core
from forum.models import Persona
from forum.sql import prepared
from game_core import PUBLIC, Entry
from werewolf.games.context import GameContext
from werewolf.games.models import Story
from werewolf.rulebook import Rulebook
from werewolf.rulebook.stories import (
    ENDED,
    OPENING,
    Outcome,
    can_fill,
    ending_of,
    fill,
    outcome_of,
    outcomes_of,
    stock_story,
    without_role,
)


class ChosenStory(NamedTuple):
    author: Persona
    text: str


def opening_story(context: GameContext) -> ChosenStory:
    return _filled(context, Outcome(OPENING), _written(context, OPENING))


def story_of(context: GameContext, entries: Sequence[Entry]) -> ChosenStory | None:
    """The story for these newly public records: their result, the game's ending, or both."""
    outcomes = outcomes_of(context.rulebook, [entry.event for entry in entries if not entry.correction])
    chosen = [_filled(context, outcome, _written_for(context, outcome, entries[0].phase)) for outcome in outcomes]
    final = context.view()
    if final.ended and (ending := ending_of(context.rulebook, [entry.event for entry in final.entries])):
        story = _written(context, ending.key)
        # A stock victory tells how the rules were met, which they were not if the leader ended the game.
        is_neutral = story is None and final.ending is not None and final.ending.by_leader
        chosen.append(_filled(context, Outcome(ENDED) if is_neutral else ending, story))
    return ChosenStory(chosen[0].author, "\n\n".join(story.text for story in chosen)) if chosen else None


def is_story_missing(context: GameContext) -> bool:
    """Whether closing this step now would publish a result for which no leader has written a story."""
    events = [record.event for record in game_core.close_step(context.log) if record.is_for(PUBLIC)]
    outcome = outcome_of(context.rulebook, events)
    return outcome is not None and _written_for(context, outcome, context.view().phase.number) is None


def covers(rulebook: Rulebook, text: str, key: str) -> bool:
    """Whether a story for however a phase ends is told for this outcome: once, and only if its blanks can be filled."""
    return key not in rulebook.later_outcomes and can_fill(rulebook, key, text)


def _written_for(context: GameContext, outcome: Outcome, phase: int) -> Story | None:
    return _written(context, outcome.key, (phase, outcome.key), (phase, ""))


def _written(context: GameContext, key: str, *preferred: tuple[int, str]) -> Story | None:
    by_slot = {
        (story.phase, story.outcome): story
        for story in _stories_for(context.game.pk, key)
        if story.outcome or covers(context.rulebook, story.text, key)
    }
    return next((by_slot[each] for each in [*preferred, (None, key)] if each in by_slot), None)


@prepared
def _stories_for(game_id: str, key: str) -> QuerySet[Story]:
    return Story.objects.filter(Q(outcome=key) | Q(outcome=""), game=game_id).select_related("author")


def _filled(context: GameContext, outcome: Outcome, story: Story | None) -> ChosenStory:
    game = context.game
    # From public facts only, so that the choice of story gives nothing away.
    variant = len(game.title) + context.view().phase.count
    victims = len(outcome.victims)
    text = story.text if story else stock_story(context.rulebook, outcome.key, game.language, variant, victims=victims)
    # A stock story has room for one role. The facts beside it give each of several.
    if story is None and (not all(outcome.roles) or (context.is_composed and len(outcome.roles) > 1)):
        text = without_role(text)
    return ChosenStory((story.author if story else None) or game.narrator, fill(text, context.words, outcome))
