from django.db import models
from django.urls import reverse
from django.utils import timezone

from forum.models import Board
from werewolf.games.models import Game


class Webhook(models.Model):
    """A Discord channel that hears of one game, or without a game, of all."""

    game = models.OneToOneField(Game, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    address = models.CharField(max_length=300)  # A secret, which no page or log shows.
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)  # Nothing is sent before this.
    failures = models.PositiveIntegerField(default=0)  # In a row.
    is_refused = models.BooleanField(default=False)  # Discord no longer knows it, and bans those who keep trying.

    def __str__(self) -> str:
        return f"webhook {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("discord:game", args=[self.game_id]) if self.game_id else reverse("discord:site")


class Announcement(models.Model):
    """A message for a channel. It stays for a while after it has gone, so that it is not made again."""

    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, related_name="announcements")
    game = models.ForeignKey(Game, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    key = models.CharField(max_length=60)
    content = models.TextField()
    stale_at = models.DateTimeField()
    is_waiting = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "key"], name="one_announcement")]

    def __str__(self) -> str:
        return self.key


class AllowedBoard(models.Model):
    """A board that is not public, and whose games the administrator lets Discord hear of all the same."""

    board = models.OneToOneField(Board, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.board_id
