"""A step's times: worked out once when it opens, and stored. The stored instants decide."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from forum.times import stored_time
from game_core import Pace
from werewolf.games.context import GameContext
from werewolf.games.deadlines import daytime
from werewolf.games.models import Game
from werewolf.rulebook.schedules import LATE, pace_of

# The closer waits this long past the last cut-off, for requests that arrived in time and are still queued.
SETTLING = timedelta(seconds=5)
# A close within this of its time counts as punctual, and the next step is measured from the deadline itself.
PUNCTUAL = timedelta(minutes=1)
REMINDER_LEAD = timedelta(hours=2)
# Where phases take days, players do not look in every few hours.
LONG_REMINDER_LEAD = timedelta(hours=24)


def answer_cutoff(context: GameContext) -> datetime | None:
    """The moment before which an answer must arrive; None while no deadline runs."""
    return _past_deadline(context, context.house.vote_grace_seconds)


def post_cutoff(context: GameContext) -> datetime | None:
    return _past_deadline(context, context.house.post_grace_seconds)


def is_past(cutoff: datetime | None, moment: datetime) -> bool:
    return cutoff is not None and moment >= cutoff


def is_before_opening(context: GameContext, moment: datetime) -> bool:
    """Says whether the first step has yet to begin. A post since then shows that it has, if the clock was set back."""
    opens_at = context.game.opens_at
    if opens_at is None or context.view().step.serial != 1 or moment >= opens_at:
        return False
    return context.game_thread.last_post_at < opens_at


def thread_opens_at(context: GameContext) -> datetime | None:
    """When a closed game thread is expected to open: at the deadline, or after the late step that follows a night."""
    game, seen = context.game, context.view()
    if game.deadline is None or game.clock != Game.Clock.TICKING:
        return None
    is_followed = seen.step.pace is Pace.NIGHT and seen.setup.options.get("late_step")
    return context.schedule.deadline(game.deadline, LATE) if is_followed else game.deadline


def takes_answers(context: GameContext) -> bool:
    return context.game.status == Game.Status.RUNNING and not is_past(answer_cutoff(context), timezone.now())


def next_start(context: GameContext) -> datetime:
    """When the step after this one begins. After a delay that is now, so missed deadlines are never run off."""
    now, cutoff = timezone.now(), post_cutoff(context)
    return cutoff if cutoff and cutoff <= now <= cutoff + PUNCTUAL else now


def start_step(context: GameContext, start: datetime) -> None:
    """Times the step that has just opened."""
    game, step = context.game, context.view().step
    game.opens_at, game.was_extended, game.night_ban_until = start, False, None
    if game.is_practice:
        game.save()
        return
    deadline = context.schedule.deadline(start, pace_of(step))
    if context.is_under_review:
        deadline = start + timedelta(hours=game.hold_hours)
    if step.pace is Pace.NIGHT and context.house.night_ban and not game.is_anonymous:
        game.night_ban_until = min(deadline, context.schedule.next_morning(start))
    was_paused = game.clock == Game.Clock.PAUSED
    set_deadline(context, deadline)
    if was_paused:  # Only a leader ends a pause, not a shot or a correction that falls in it.
        stop_clock(context, Game.Clock.PAUSED, until=None)


def set_deadline(context: GameContext, deadline: datetime) -> None:
    """Sets the deadline, starts the clock and saves the game."""
    game, now = context.game, timezone.now()
    game.clock, game.clock_stopped_at, game.deadline = Game.Clock.TICKING, None, deadline
    game.due_at = (post_cutoff(context) or deadline) + SETTLING
    lead = LONG_REMINDER_LEAD if context.schedule.kind == "long" else REMINDER_LEAD
    game.remind_at = deadline - min(lead, (deadline - now) / 4)
    daytime.follow_clock(context)
    game.save()


def stop_clock(context: GameContext, why: str, *, until: datetime | None) -> None:
    """Stops the clock, so that the closer skips the game until then, or for good."""
    game = context.game
    game.clock, game.clock_stopped_at, game.due_at, game.remind_at = why, timezone.now(), until, None
    daytime.follow_clock(context)
    game.save()


def format_time(context: GameContext, moment: datetime) -> str:
    """Formats a time for a stored text. Pages show it in the reader's zone: see `forum.times`."""
    return stored_time(moment.astimezone(ZoneInfo(context.schedule.zone)))


def _past_deadline(context: GameContext, grace: int) -> datetime | None:
    game = context.game
    if game.deadline is None or game.clock == Game.Clock.PAUSED:
        return None
    return with_grace(game.deadline, context.view().step.pace, grace)


def with_grace(deadline: datetime, pace: str, seconds: int) -> datetime:
    return deadline + timedelta(seconds=seconds) if pace == Pace.DAY else deadline
