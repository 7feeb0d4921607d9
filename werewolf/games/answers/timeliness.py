"""Whether an answer came in time: judged by when its request had arrived, and for which step its form was made."""

from enum import Enum, auto

from django.utils import timezone

from forum.policy import PostAttempt
from werewolf.games.answers.interpret_message import is_number
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock


class Timeliness(Enum):
    IN_TIME = auto()
    LATE = auto()  # For this step, after its cut-off.
    OVERTAKEN = auto()  # In time for the step before, which closed while the request was queued.
    STALE = auto()  # From a form that was opened during an earlier step.


def timeliness(context: GameContext, attempt: PostAttempt) -> Timeliness:
    serial, previous = context.view().step.serial, context.game.previous_cutoff
    named = attempt.fields.get("step", "")
    written_for = int(named) if is_number(named) else None
    # A cut-off that has passed and yet lies ahead means that the clock was set back.
    if written_for in (None, serial - 1) and previous and attempt.arrived_at < previous <= timezone.now():
        return Timeliness.OVERTAKEN
    if written_for not in (None, serial):
        return Timeliness.STALE
    return Timeliness.LATE if clock.is_past(clock.answer_cutoff(context), attempt.arrived_at) else Timeliness.IN_TIME
