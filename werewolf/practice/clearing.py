"""Deletes practice games, with all that belongs to them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from forum.models import Persona, Thread
from werewolf.games.models import Game
from werewolf.games.threads.owners import ThreadKind, ThreadOwner

IDLE_DAYS = 14


def clear_idle_games() -> None:
    since = timezone.now() - timedelta(days=IDLE_DAYS)
    idle = Game.objects.filter(is_practice=True, thread__last_post_at__lt=since)
    for game_id in list(idle.values_list("pk", flat=True)):
        clear_away(game_id)


@transaction.atomic
def clear_away(game_id: str) -> None:
    """Deletes a practice game with its threads, its bots and its narrator."""
    game = Game.objects.select_for_update().filter(pk=game_id, is_practice=True).first()
    if game is None:
        return
    narrator_or_bot = Q(pk=game.narrator_id) | Q(kind=Persona.Kind.BOT, players__game=game)
    personas = list(Persona.objects.filter(narrator_or_bot).values_list("pk", flat=True))
    threads = Thread.objects.filter(owner__in=[str(ThreadOwner(game_id, kind)) for kind in ThreadKind])
    game.delete()
    threads.delete()
    Persona.objects.filter(pk__in=personas).delete()
