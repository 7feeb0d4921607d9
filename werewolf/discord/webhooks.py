"""Sets and removes a channel, and the boards that it may hear of."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from forum.models import Board
from forum.policy import NotAllowed
from werewolf.accounts.adapter import site_name
from werewolf.discord.models import AllowedBoard, Webhook
from werewolf.discord.news import NEWS_FOR
from werewolf.discord.outbox import ADDRESS
from werewolf.discord.wording import message
from werewolf.games.models import Game


@transaction.atomic
def connect(game: Game | None, address: str) -> None:
    """Replaces the channel of a game or of the site, and greets it, so that a wrong address shows at once."""
    if not ADDRESS.fullmatch(address):
        raise NotAllowed(_("That is not the address of a Discord webhook. Copy it from Discord again."))
    if Webhook.objects.filter(game=game, address=address, failures=0).exists():
        return
    disconnect(game)
    webhook = Webhook.objects.create(game=game, address=address)
    greeting = message(site_name(), [_("Announcements will appear in this channel.")], "/")
    webhook.announcements.create(key="greeting", content=greeting, stale_at=timezone.now() + NEWS_FOR)


def disconnect(game: Game | None) -> None:
    Webhook.objects.filter(game=game).delete()


@transaction.atomic
def allow_boards(boards: Iterable[Board]) -> None:
    AllowedBoard.objects.all().delete()
    AllowedBoard.objects.bulk_create([AllowedBoard(board=board) for board in boards], ignore_conflicts=True)
