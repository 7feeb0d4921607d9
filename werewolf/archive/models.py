from django.db import models

from werewolf.games.models import Game


class Summary(models.Model):
    """What lists and profiles need of a game that is over, so that they fold no log. It can always be made again."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE, related_name="summary")
    log_head = models.CharField(max_length=14)  # A miss can still be struck after the end.
    winning_side = models.CharField(max_length=20, blank=True)
    is_corrected = models.BooleanField()
    players = models.JSONField()  # By player id, a `summaries.PlayerResult` as a list.

    def __str__(self) -> str:
        return f"Summary of {self.game_id}"
