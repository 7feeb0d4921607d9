"""Lists the slots for which a leader can write a story ahead, and saves what he writes."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.actions.post_text import read_post
from forum.policy import NotAllowed
from game_core import Phase
from game_core.events import ResultPublished
from game_core.rulesets.composed.day import next_phase
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game, Story
from werewolf.games.results import progress, stories
from werewolf.rulebook.stories import OPENING, endings, outcomes

ANY_OUTCOME = ""
WAITS = (0, 15, 30, 60, 120, 240, 720)  # minutes


@dataclass(frozen=True)
class StorySlot:
    phase: int | None
    outcome: str
    label: str
    url: str
    story: Story | None
    is_covered: bool  # It has no story of its own, but a more general one of the leader's would be told.


class SlotGroup(NamedTuple):
    title: str
    slots: list[StorySlot]


class StorySlots:
    def __init__(self, context: GameContext) -> None:
        self.context, self.game, self.rulebook = context, context.game, context.rulebook
        self.written = {(story.phase, story.outcome): story for story in self.game.stories.all()}

    def slot(self, phase: int | None, outcome: str, label: str = "") -> StorySlot:
        query = urlencode({"outcome": outcome} | ({"phase": phase} if phase else {}))
        url = f"{reverse('desk:story', args=[self.game.pk])}?{query}"
        general = self.written.get((phase, ANY_OUTCOME))
        is_covered = (None, outcome) in self.written or bool(
            general and stories.covers(self.rulebook, general.text, outcome)
        )
        return StorySlot(phase, outcome, label, url, self.written.get((phase, outcome)), is_covered)

    def opening(self) -> SlotGroup:
        return SlotGroup(_("The opening"), [self.slot(None, OPENING, _("The opening story"))])

    def of_phase(self, phase: Phase) -> SlotGroup:
        labels = {ANY_OUTCOME: _("Any outcome"), **outcomes(self.rulebook, phase.id)}
        return self._group(self.context.words.phase(phase), phase.number, labels)

    def groups(self) -> list[SlotGroup]:
        """Lists the slots of all the stories that are still to be told, the soonest first."""
        if self.game.is_over:
            return []
        every = {key: label for id in self.rulebook.outcomes for key, label in outcomes(self.rulebook, id).items()}
        return [
            *([] if self.game.started_at else [self.opening()]),
            *map(self.of_phase, self._coming_phases()),
            self._group(_("For every phase"), None, every),
            self._group(_("The ending"), None, endings(self.rulebook)),
        ]

    def find(self, phase: int | None, outcome: str) -> tuple[SlotGroup, StorySlot] | None:
        places = ((slot_group, each) for slot_group in self.groups() for each in slot_group.slots)
        return next((place for place in places if (place[1].phase, place[1].outcome) == (phase, outcome)), None)

    def outcomes_of(self, phase: int | None) -> dict[str, str]:
        """The results with which a coming phase can end, each with its label."""
        labels = {
            key: label
            for each in self._coming_phases()
            if each.number == phase
            for key, label in outcomes(self.rulebook, each.id).items()
        }
        return {
            key: label
            for key, label in labels.items()
            if key not in self.rulebook.later_outcomes and self._can_come(key)
        }

    def _group(self, title: str, phase: int | None, labels: dict[str, str]) -> SlotGroup:
        if phase and self.context.view().events(ResultPublished, phase=phase):
            labels = {key: label for key, label in labels.items() if key in self.rulebook.later_outcomes}
        return SlotGroup(title, [self.slot(phase, key, label) for key, label in labels.items() if self._can_come(key)])

    def _can_come(self, outcome: str) -> bool:
        """Whether the deck allows this outcome. Until the deal it can still change."""
        role = self.rulebook.outcome_needs.get(outcome)
        return role is None or not self.game.is_live or role in self.game.deck

    def _coming_phases(self) -> list[Phase]:
        """This phase and the next. Days and nights take turns, and phases that are not counted come only once."""
        if not self.game.is_live:
            return []
        now, titles = self.context.view().phase, self.rulebook.phases
        if self.context.is_composed:
            return [now, next_phase(self.context.view())]
        other, number = next((id for id in titles if id != now.id), now.id), now.number + 1
        if number > len(titles) and "{count}" not in str(titles[other]):
            return [now]
        return [now, Phase(number, other, (number + 1) // 2, not now.is_day)]


def is_awaiting_story(game: Game) -> bool:
    return game.status == Game.Status.RUNNING and game.clock == Game.Clock.AWAITING_STORY


class StoryChanged(NotAllowed):
    """Raised when another leader has written this story since the form was opened."""

    def __init__(self, story: Story) -> None:
        text = _(
            "{name} has changed this story since you opened it. Read that version first: sending again replaces it."
        )
        super().__init__(text.format(name=story.author))
        self.story = story


def version_of(story: Story | None) -> str:
    return sha256(story.text.encode()).hexdigest()[:16] if story else ""


def _check_unchanged(game: Game, leader: User, phase: int | None, outcome: str, seen_version: str) -> None:
    story = game.stories.filter(phase=phase, outcome=outcome).select_related("author").first()
    if story and story.author and story.author.account_id != leader.pk and version_of(story) != seen_version:
        raise StoryChanged(story)


@transaction.atomic
def save_story(game_id: str, leader: User, phase: int | None, outcome: str, text: str, seen_version: str = "") -> bool:
    """Keeps a story. If a result was waiting for just this one, publishes both and returns True."""
    context = lock_game(game_id)
    if StorySlots(context).find(phase, outcome) is None:
        raise NotAllowed(_("The moment for this story has passed. You can still copy it into the game thread."))
    _check_unchanged(context.game, leader, phase, outcome, seen_version)
    source, _document = read_post(text)
    changes = {"text": source, "author": forum.own_persona(leader)}
    Story.objects.update_or_create(game=context.game, phase=phase, outcome=outcome, defaults=changes)
    if not is_awaiting_story(context.game) or stories.is_story_missing(context):
        return False
    progress.close_step(context)
    return True


@transaction.atomic
def discard_story(game_id: str, leader: User, phase: int | None, outcome: str, seen_version: str) -> None:
    game = lock_game(game_id).game
    _check_unchanged(game, leader, phase, outcome, seen_version)
    game.stories.filter(phase=phase, outcome=outcome).delete()


@transaction.atomic
def publish_with_stock_story(game_id: str, step: str) -> None:
    context = lock_game(game_id)
    if not is_awaiting_story(context.game) or step != str(context.view().step.serial):
        raise NotAllowed(_("This result is no longer waiting for a story."))
    progress.close_step(context)


@transaction.atomic
def set_story_wait(game_id: str, minutes: int) -> None:
    game = lock_game(game_id).game
    game.story_wait_minutes = minutes
    game.save(update_fields=["story_wait_minutes"])
