"""A story as the players would read it, with real names in its blanks."""

import re
from typing import NamedTuple

from django.utils import translation

from forum import markup
from forum.actions.post_text import read_unchecked
from game_core import LEADER
from werewolf.desk.forecast import coming_outcome
from werewolf.desk.story_slots import ANY_OUTCOME, StorySlots
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.games.signup.signups import lists_of
from werewolf.rulebook import Wording
from werewolf.rulebook.stories import SURVIVED, Outcome, can_fill, fill

_IN_BRACES = re.compile(r"\{[^{}\n]{1,30}\}")


class StoryPreview(NamedTuple):
    html: str
    unfilled: list[str]  # What looks like a blank, but is none.
    not_told: list[str]  # The outcomes that would leave one of its blanks empty.


def preview_story(context: GameContext, phase: int | None, key: str, text: str) -> StoryPreview:
    game = context.game
    labels = StorySlots(context).outcomes_of(phase) if key == ANY_OUTCOME else {}
    told = [each for each in labels if can_fill(context.rulebook, each, text)]
    with translation.override(game.language):
        words = Wording(game, _example_names(context))
        filled = fill(text, words, _example(context, phase, told or [key]))
    return StoryPreview(
        markup.render(read_unchecked(filled)[1]),
        list(dict.fromkeys(_IN_BRACES.findall(filled)))[:10],
        [label for each, label in labels.items() if each not in told],
    )


def _example_names(context: GameContext) -> list[str]:
    """The names for a preview: the players; before the deal, those on the list; before that, the leaders."""
    signed_up = (signup.account.username for signup in lists_of(context).playing)
    return context.names or [*signed_up, *(leader.name for leader in context.leaders)]


def _example(context: GameContext, phase: int | None, keys: list[str]) -> Outcome:
    """The outcome that is on its way if it is among these, or else the first, befalling the first living player."""
    rulebook, seen = context.rulebook, context.view(LEADER)
    coming = coming_outcome(context) if context.game.status == Game.Status.RUNNING else None
    if coming and coming.victims and coming.key in keys and phase in (None, seen.phase.number):
        return coming
    seat, key = next(iter(seen.alive), 0), keys[0]
    if cause := next((id for id, words in rulebook.causes.items() if words.story == key), None):
        return Outcome(key, (seat,), (seen.roles.get(seat, rulebook.plain_role),), (cause,))
    return Outcome(key, (seat,) if key == SURVIVED else ())
