"""Fills a new site with games to look at and to play in. They are played through the real actions, in the past."""

from datetime import timedelta

from django.contrib.auth.models import Group
from django.db import transaction
from django.utils import timezone

from forum.models import Notification, Thread
from forum.policy import NotAllowed
from werewolf.accounts.models import User
from werewolf.demo import games
from werewolf.demo.clock import PastClock
from werewolf.demo.players import LOG_INS, DemoPlayers

# Nobody can make a group on the site, so this marks the accounts of a demo beyond doubt.
DEMO_GROUP = "demo"
SITE_AGE = timedelta(days=45)


@transaction.atomic
def fill_demo(password: str) -> list[str]:
    """Fills the site, and returns the lines that tell how to log in. A second start only sets the new password."""
    if not Group.objects.filter(name=DEMO_GROUP).exists():
        if User.objects.exists() or Thread.objects.exists():
            raise NotAllowed("This site holds real data, so it gets no demo. Choose another WEREWOLF_DATA_DIR.")
        _play()
        Group.objects.create(name=DEMO_GROUP).user_set.set(User.objects.filter(username__in=LOG_INS))
    for user in User.objects.filter(groups__name=DEMO_GROUP):
        user.set_password(password)
        user.save(update_fields=["password"])
    return [f"Demo log-ins: {', '.join(LOG_INS)}", f"Demo password: {password}"]


def _play() -> None:
    now = timezone.now()
    with PastClock(now - SITE_AGE) as clock:
        demo_players = DemoPlayers(now, clock)
        games.finished_weerwolven(demo_players)
        games.finished_one_night(demo_players)
        games.finished_composed(demo_players)
        games.running_mafia(demo_players)
        games.running_weerwolven(demo_players)
        games.open_for_signup(demo_players)
    Notification.objects.filter(created_at__lt=now - timedelta(hours=12)).delete()
