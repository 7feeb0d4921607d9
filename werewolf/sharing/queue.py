"""The queue of games that leaders plan."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import rates
from forum.access import Reader, may_arrange
from forum.policy import NotAllowed, policies
from moderation.rights import may_lead
from werewolf.accounts.models import User
from werewolf.games.context import visible_games
from werewolf.games.models import Game
from werewolf.sharing.models import PlannedGame

MOST_FOR_A_LEADER = 3
LATEST_START = timedelta(days=730)
KEPT_WHEN_LATE = timedelta(days=14)


def queue_for(reader: Reader) -> QuerySet[PlannedGame]:
    """By planned start. A plan leaves once the reader can see the game announced, or when it is two weeks late."""
    announced = visible_games(reader).filter(
        leaders=OuterRef("leader"), title__iexact=OuterRef("title"), announced_at__gte=OuterRef("queued_at")
    )
    plans = PlannedGame.objects.filter(~Exists(announced), starts_on__gte=timezone.localdate() - KEPT_WHEN_LATE)
    plans = plans.exclude(leader__personas__hidden=True)
    return plans.select_related("leader").order_by("starts_on", "queued_at", "title")


def signing_up_for(reader: Reader) -> QuerySet[Game]:
    games = visible_games(reader).filter(status=Game.Status.SIGNUP, is_practice=False)
    return games.order_by("announced_at", "title")


@transaction.atomic
def plan(leader: User, plan_id: str = "", *, title: str, note: str, starts_on: date) -> None:
    """Queues a game, or changes the leader's own plan with this id or title."""
    if not may_lead(leader):
        raise NotAllowed(_("On this site only people chosen by the administrator may lead a game."))
    for policy in policies():
        policy.check_new_thread(leader)
    if not timezone.localdate() <= starts_on <= timezone.localdate() + LATEST_START:
        raise NotAllowed(_("Choose a start between today and two years from now."))
    rates.spend(leader, "post")
    User.objects.select_for_update(no_key=True).get(pk=leader.pk)  # A double tap waits here.
    own = list(queue_for(leader).filter(leader=leader))
    leader.planned_games.exclude(pk__in=[each.pk for each in own]).delete()
    same = [each for each in own if each.pk == plan_id] or [each for each in own if each.title == title]
    if same:
        leader.planned_games.filter(pk=same[0].pk).update(title=title, note=note, starts_on=starts_on)
    elif len(own) >= MOST_FOR_A_LEADER:
        raise NotAllowed(_("You have three games in the queue already."))
    else:
        leader.planned_games.create(title=title, note=note, starts_on=starts_on)


def withdraw(user: User, plan_id: str) -> None:
    (PlannedGame.objects if may_arrange(user) else user.planned_games).filter(pk=plan_id).delete()
