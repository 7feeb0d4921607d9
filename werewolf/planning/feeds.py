"""A person's deadlines as a calendar. It is made of public facts, so it reads the same whatever his role."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from game_core import Pace
from werewolf.accounts.models import User, unguessable_token
from werewolf.games.context import GameContext
from werewolf.games.models import Game, Player
from werewolf.planning import upcoming_deadlines
from werewolf.planning.models import CalendarFeed
from werewolf.rulebook.schedules import pace_of

if TYPE_CHECKING:
    import icalendar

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
    """Lists the coming deadlines of the games that someone leads or is alive in.

    An anonymous game stays to its end: calendars get shared, and the day on which it went would name the alias.
    """
    seats = Player.objects.filter(Q(stage=Player.Stage.ALIVE) | Q(game__is_anonymous=True), persona__account=user)
    plays = Q(pk__in=seats.values("game"))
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
    for deadline in upcoming_deadlines.after(context, seen.phase, pace_of(seen.step), game.deadline):
        yield Appointment(game, words.phase(deadline.phase), deadline, is_certain=False)


@transaction.atomic
def _revise(feed: CalendarFeed, shown: Mapping[str, str]) -> None:
    """Gives each event that has changed a higher number, without which a calendar may keep the old time.

    The events of a paused game are remembered, since they come back.
    """
    stored = CalendarFeed.objects.select_for_update().get(pk=feed.pk).revisions
    running = set(Game.objects.filter(status=Game.Status.RUNNING).values_list("pk", flat=True))
    feed.revisions = {key: each for key, each in stored.items() if key.rpartition("-")[0] in running}
    for key, content in shown.items():
        last = stored.get(key, {"content": None, "sequence": -1})
        if last["content"] != content:
            feed.revisions[key] = {
                "content": content,
                "sequence": last["sequence"] + 1,
                "at": int(timezone.now().timestamp()),
            }
    feed.save(update_fields=["revisions"])


def calendar_of(feed: CalendarFeed) -> bytes:
    import icalendar  # On first use, since it takes 3 MiB in every process.

    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Werewolf//Deadlines//EN")
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    with translation.override(feed.account.language):
        calendar.add("x-wr-calname", _("Game deadlines"))
        events = {f"{each.game.pk}-{each.deadline.phase.number}": _event(each) for each in appointments(feed.account)}
    shown = {key: sha256(event.to_ical()).hexdigest() for key, event in events.items()}
    if any(feed.revisions.get(key, {}).get("content") != content for key, content in shown.items()):
        _revise(feed, shown)
    for key, event in events.items():
        revision = feed.revisions[key]
        revised_at = datetime.fromtimestamp(revision["at"], UTC)
        event.add("uid", f"{key}@{urlsplit(settings.SITE_URL).hostname}")
        event.add("sequence", revision["sequence"])
        # Without a METHOD, RFC 5545 gives both of these the same meaning.
        event.add("dtstamp", revised_at)
        event.add("last-modified", revised_at)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _event(appointment: Appointment) -> "icalendar.Event":
    import icalendar

    game, deadline = appointment.game, appointment.deadline
    event = icalendar.Event()
    event.add("dtstart", deadline.at)
    event.add("summary", _("Deadline: {game}, {phase}").format(game=game.title, phase=appointment.phase))
    event.add("url", settings.SITE_URL.rstrip("/") + game.get_absolute_url())
    event.add("status", "CONFIRMED" if appointment.is_certain else "TENTATIVE")
    event.add("transp", "TRANSPARENT")
    return event
