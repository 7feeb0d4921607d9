from django.conf import settings
from django.db import models

from werewolf.games.models import Game


class Invitation(models.Model):
    """An invitation to lead a game with its leaders. It shows no secret until it is accepted."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="invitations")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    reason = models.CharField(max_length=500)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "account"], name="one_invitation")]

    def __str__(self) -> str:
        return f"{self.account_id} to lead {self.game_id}"
