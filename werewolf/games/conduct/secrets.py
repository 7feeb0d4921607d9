"""What moderation may ask about games."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from forum.models import Board, Thread
from forum.policy import NotAllowed
from moderation.secrets import RunningGame
from werewolf.accounts.models import User
from werewolf.games.context import lock_game
from werewolf.games.models import Game, Series, Watcher
from werewolf.games.signup import staff
from werewolf.games.threads.owners import owner_of

NEVER_DEALT = Q(log_head="")


class GameSecrets:
    def game_of(self, thread: Thread) -> RunningGame | None:
        owner = owner_of(thread)
        return next(iter(_running(Game.objects.filter(pk=owner.game_id))), None) if owner else None

    def games_of(self, user: User) -> Sequence[RunningGame]:
        return _running(Game.objects.filter(players__persona__account=user, is_practice=False))

    def games_led_by(self, user: User) -> Sequence[RunningGame]:
        return _running(Game.objects.filter(leaders=user, is_practice=False))

    def running_games(self) -> Sequence[RunningGame]:
        return _running(Game.objects.filter(is_practice=False))

    def scopes(self) -> Sequence[tuple[str, str]]:
        boards = [(f"board:{board.pk}", board.name) for board in Board.objects.filter(staff_only=False)]
        return boards + [(f"series:{series.pk}", series.name) for series in Series.objects.order_by("name")]

    def is_open_signup(self, thread: Thread) -> bool:
        return Game.objects.filter(signup_thread=thread, status=Game.Status.SIGNUP).exists()

    def was_called_off(self, thread: Thread) -> bool:
        return Game.objects.filter(NEVER_DEALT, signup_thread=thread, status=Game.Status.CANCELLED).exists()

    def call_off(self, thread: Thread, reason: str) -> None:
        staff.call_off(Game.objects.get(signup_thread=thread).pk, reason)

    def signups_of(self, user: User) -> Sequence[Thread]:
        co_led = Game.objects.filter(leaders__in=User.objects.exclude(personas__hidden=True))
        games = Game.objects.filter(NEVER_DEALT, pk__in=user.led_games.all(), is_practice=False).exclude(pk__in=co_led)
        return [game.signup_thread for game in games.order_by("announced_at").select_for_update(no_key=True)]

    @transaction.atomic
    def open_secrets(self, user: User, key: str) -> None:
        game = lock_game(key).game
        if game.players.filter(persona__account=user).exists():
            raise NotAllowed(_("You play in this game, so its secrets stay closed to you."))
        Watcher.objects.update_or_create(game=game, account=user, defaults={"knows_secrets": True})


def _running(games: QuerySet[Game]) -> list[RunningGame]:
    live = games.filter(status__in=Game.LIVE).order_by("announced_at", "title")
    return [RunningGame(*row) for row in live.values_list("pk", "title", "is_anonymous")]
