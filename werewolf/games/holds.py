"""An outage punishes nobody: a game that looks cut off from its players waits for its leader."""

from datetime import timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _

import game_core
from werewolf.games import clock, narration, telling
from werewolf.games.models import Game
from werewolf.games.village import Village


def needs_holding(village: Village) -> bool:
    game = village.game
    cutoff = clock.post_cutoff(village)
    if cutoff and timezone.now() - cutoff > timedelta(minutes=game.hold_if_late_minutes):
        return True
    owed, missing = game_core.turnout(village.log)
    # Rounded, so that exactly a third is not over a third.
    too_many = round(missing * 100 - owed * game.hold_if_missing_percent, 6) > 0
    return too_many and missing >= game.hold_if_missing_at_least and not game.was_extended


def hold(village: Village) -> None:
    game = village.game
    until = timezone.now() + timedelta(hours=game.hold_hours)
    clock.stop_clock(village, Game.Clock.HELD, until=until)
    with translation.override(game.language):
        text = _(
            "The game is on hold, because the site may have been out of reach. "
            "The leader will close this phase or give it more time; if he does not, the site decides on {time}."
        ).format(time=clock.spell(village, until))
    narration.proclaim(village, text)
    telling.alert_leaders(village)


def extend(village: Village, *, reason: str = "") -> None:
    """Gives a held step its usual length afresh."""
    deadline = village.schedule.deadline(timezone.now(), village.view().step.pace)
    clock.set_deadline(village, deadline)
    with translation.override(village.game.language):
        text = _("The game goes on, and there is more time: until {time}.").format(time=clock.spell(village, deadline))
    narration.proclaim(village, text, reason=reason)
