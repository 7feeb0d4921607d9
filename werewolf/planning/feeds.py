"""A person's deadlines as a calendar. It is made of public facts, so it reads the same whatever his role."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

import icalendar
from django.conf import settings
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from game_core import Pace
from werewolf.accounts.models import User, unguessable_token
from werewolf.games.context import GameContext
from werewolf.games.models import Game, Player
from werewolf.planning import upcoming_deadlines
from werewolf.planning.models import CalendarFeed

REFRESH = timedelta(hours=1)


class Appointment(NamedTuple):
    game: Game
    phase: str
    deadline: upcoming_deadlines.Deadline
    is_certain: bool


def renew(user: User) -> None:
    """Gives him a feed, or a new address for it; the old one stops working."""
    CalendarFeed.objects.update_or_create(account=user, defaults={"token": unguessable_token()})


def appointments(user: User) -> list[Appointment]:
    """Lists the coming deadlines of the games that someone leads or is alive in."""
    plays = Q(pk__in=Player.objects.filter(persona__account=user, stage=Player.Stage.ALIVE).values("game"))
    games = Game.objects.filter(
        plays | Q(pk__in=user.led_games.all()), status=Game.Status.RUNNING, clock=Game.Clock.TICKING
    )
    found = [each for game in games.order_by("announced_at") for each in _ahead(GameContext(game))]
    return sorted(found, key=lambda each: each.deadline.at)


def _ahead(context: GameContext) -> Iterator[Appointment]:
    game, seen, words = context.game, context.view(), context.words
    if game.deadline is None:
        return
    if seen.step.pace in (Pace.DAY, Pace.NIGHT):
        yield Appointment(
            game, words.phase(seen.phase), upcoming_deadlines.Deadline(seen.phase, game.deadline), is_certain=True
        )
    # Some calendar apps look only once a day, which is too late for a deadline that is set a day ahead.
    for deadline in upcoming_deadlines.after(seen.setup, context.schedule, seen.phase, seen.step.pace, game.deadline):
        yield Appointment(game, words.phase(deadline.phase), deadline, is_certain=False)


def calendar_of(user: User) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Werewolf//Deadlines//EN")
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    with translation.override(user.language):
        calendar.add("x-wr-calname", _("Game deadlines"))
        for appointment in appointments(user):
            calendar.add_component(_event(appointment))
    return bytes(calendar.to_ical())


def _event(appointment: Appointment) -> icalendar.Event:
    game, deadline = appointment.game, appointment.deadline
    event = icalendar.Event()
    event.add("uid", f"{game.pk}-{deadline.phase.number}@{urlsplit(settings.SITE_URL).hostname}")
    event.add("dtstamp", game.opens_at)
    event.add("dtstart", deadline.at)
    event.add("summary", _("Deadline: {game}, {phase}").format(game=game.title, phase=appointment.phase))
    event.add("url", settings.SITE_URL.rstrip("/") + game.get_absolute_url())
    event.add("status", "CONFIRMED" if appointment.is_certain else "TENTATIVE")
    event.add("transp", "TRANSPARENT")
    return event
