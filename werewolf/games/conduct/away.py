"""A player's word that he is away until a date.

It is kept with his seat and told in the game's time zone, so that nothing in it leads from an alias to an account.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Player

LONGEST = timedelta(days=14)


def may_be_away(context: GameContext, player: Player) -> bool:
    return context.game.is_live and not context.game.is_practice and player.stage == Player.Stage.ALIVE


def is_away(player: Player) -> bool:
    return player.excused_until is not None and player.excused_until > timezone.now()


def last_day_away(context: GameContext, player: Player) -> date | None:
    if not (player.excused_until and is_away(player) and may_be_away(context, player)):
        return None
    return player.excused_until.astimezone(ZoneInfo(context.schedule.zone)).date() - timedelta(days=1)


def describe(context: GameContext, player: Player) -> str:
    """Says until when he is away; "" if he is not."""
    last_day = last_day_away(context, player)
    return _("away until {day}").format(day=date_format(last_day, _("D j M"))) if last_day else ""


def days_on_offer(context: GameContext) -> tuple[date, date]:
    today = timezone.localdate(timezone=ZoneInfo(context.schedule.zone))
    return today, today + LONGEST


@transaction.atomic
def go_away(game_id: str, user: User, last_day: date) -> None:
    context = lock_game(game_id)
    player, (earliest, latest) = _player(context, user), days_on_offer(context)
    if not earliest <= last_day <= latest:
        message = _("Choose a day from today up to {day}. If you will be gone for longer, write to the leader.")
        raise NotAllowed(message.format(day=date_format(latest, _("j E Y"))))
    back = datetime.combine(last_day + timedelta(days=1), time.min, ZoneInfo(context.schedule.zone))
    _excuse(player, back.astimezone(UTC))


@transaction.atomic
def come_back(game_id: str, user: User) -> None:
    if is_away(player := _player(lock_game(game_id), user)):
        _excuse(player, timezone.now())


def excuse_so_far(context: GameContext, seats: Iterable[int]) -> None:
    """Lets the idle time of these seats start afresh, as when a death is taken back."""
    for seat in seats:
        if not is_away(player := context.seated[seat]):
            _excuse(player, timezone.now())


def _player(context: GameContext, user: User) -> Player:
    player = context.player_of(user)
    if player is None or not may_be_away(context, player):
        raise NotAllowed(_("Only the living players of a running game can be away."))
    return player


def _excuse(player: Player, until: datetime) -> None:
    player.excused_until = until
    player.save(update_fields=["excused_until"])
