"""A reminder before each deadline, to those who still owe something."""

from django.db import transaction
from django.utils import timezone

from forum.notifications import deliver
from game_core import Ask, View
from werewolf.games.context import lock_game
from werewolf.games.models import Game
from werewolf.games.results.news import DEADLINE, news_for


def open_questions(seen: View) -> list[Ask]:
    """What this seat has been asked and has not answered. An optional second line on a ballot is not waited for."""
    answered = {ask.id for ask in seen.asks if ask.answer}
    return [
        ask
        for ask in seen.asks
        if not ask.answer and answered.isdisjoint(ask.excludes) and (ask.posthumous or ask.owed or not ask.may_be_empty)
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
        owing = [user for seat, user in context.accounts.items() if open_questions(context.view(seat))]
        deliver(news_for(context, owing, DEADLINE, game.get_absolute_url()))
