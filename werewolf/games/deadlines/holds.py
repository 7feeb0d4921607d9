"""Holds a game for its leader when it looks cut off from its players, so that an outage punishes nobody."""

from datetime import timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _

import game_core
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.models import Game
from werewolf.games.results import narration, private_results
from werewolf.operations.outages import Availability, Outage
from werewolf.rulebook.schedules import pace_of

TIME_TO_TRY_AGAIN = timedelta(minutes=2)


def needs_holding(context: GameContext, site: Availability) -> bool:
    game = context.game
    if is_overdue(context) or any(_stood_in_the_way(context, outage) for outage in site.outages):
        return True
    if context.is_composed:  # Not voting is a choice there, and no sign of an outage.
        return False
    owed, missing = game_core.turnout(context.log)
    return are_too_many(game, missing, owed) and not game.was_extended


def are_too_many(game: Game, missing: int, of: int) -> bool:
    """Says whether so many players are missing that the site may have been out of their reach."""
    # Rounded, so that exactly a third is not over a third.
    return round(missing * 100 - of * game.hold_if_missing_percent, 6) > 0 and missing >= game.hold_if_missing_at_least


def is_overdue(context: GameContext) -> bool:
    cutoff = clock.post_cutoff(context)
    return cutoff is not None and timezone.now() - cutoff > timedelta(minutes=context.game.hold_if_late_minutes)


def asks_anything(context: GameContext) -> bool:
    """Says whether this kind of step takes answers. Who is asked is not looked at, since that can be secret."""
    return pace_of(context.view().step) != game_core.Pace.GAP


def _stood_in_the_way(context: GameContext, outage: Outage) -> bool:
    """Says whether the site came back too late before the cut-off. A longer outage calls for more time after it."""
    game, cutoff = context.game, clock.answer_cutoff(context)
    if cutoff is None or outage.start >= cutoff or not asks_anything(context):
        return False
    if game.opens_at and outage.end <= game.opens_at <= cutoff:  # It was over before this step began.
        return False
    needed = min(max(outage.end - outage.start, TIME_TO_TRY_AGAIN), timedelta(minutes=game.hold_if_late_minutes))
    return cutoff - outage.end < needed


def hold(context: GameContext) -> None:
    game = context.game
    until = timezone.now() + timedelta(hours=game.hold_hours)
    clock.stop_clock(context, Game.Clock.HELD, until=until)
    with translation.override(game.language):
        text = _(
            "The game is on hold, because the site may have been out of reach. "
            "The leader will close this phase or give it more time; otherwise the site decides on {time}."
        ).format(time=clock.format_time(context, until))
    narration.post_announcement(context, text)
    private_results.alert_leaders(context)


def extend(context: GameContext, *, reason: str = "") -> None:
    """Gives a held step its usual length afresh."""
    deadline = context.schedule.deadline(timezone.now(), pace_of(context.view().step))
    clock.set_deadline(context, deadline)
    with translation.override(context.game.language):
        text = _("The game goes on, and there is more time: until {time}.").format(
            time=clock.format_time(context, deadline)
        )
    narration.post_announcement(context, text, reason=reason)
