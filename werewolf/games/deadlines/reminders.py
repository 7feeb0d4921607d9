"""A reminder before each deadline. Who gets one follows from public facts alone, since others may see a phone."""

from django.db import transaction
from django.utils import timezone

from forum.notifications import deliver
from game_core import Ask, Pace, View
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game, Player
from werewolf.games.results.news import DEADLINE, news_for
from werewolf.rulebook.schedules import pace_of


def open_questions(seen: View) -> list[Ask]:
    """What this seat has been asked and has not answered. An optional second line on a ballot is not waited for.

    A vote that was voided is no longer owed, but is still asked for.
    """
    answered = {ask.id for ask in seen.asks if ask.answer}
    return [
        ask
        for ask in seen.asks
        if not ask.answer
        and answered.isdisjoint(ask.excludes)
        and (ask.posthumous or ask.owed or ask.id == seen.phase.ballot or not ask.may_be_empty)
    ]


def send_reminders() -> None:
    for game_id in list(Game.objects.filter(remind_at__lte=timezone.now()).values_list("pk", flat=True)):
        _remind(game_id)


@transaction.atomic
def _remind(game_id: str) -> None:
    context, now = lock_game(game_id), timezone.now()
    game = context.game
    if game.remind_at is None or game.remind_at > now:
        return
    game.remind_at = None
    game.save(update_fields=["remind_at"])
    if game.deadline and now < game.deadline:
        deliver(news_for(context, _to_be_reminded(context), DEADLINE, game.get_absolute_url()))


def _to_be_reminded(context: GameContext) -> list[User]:
    """Everyone who may have something to answer, for all that the public knows."""
    public = context.view()
    if pace_of(public.step) == Pace.GAP:
        return []
    stage = Player.Stage.DYING if public.step.pace is Pace.SHOT else Player.Stage.ALIVE
    voted = {vote.seat for vote in public.votes} if public.step.pace is Pace.DAY else set()
    accounts = context.accounts.items()
    return [user for seat, user in accounts if context.seated[seat].stage == stage and seat not in voted]
