from django.conf import settings
from django.db import models

from forum.ids import RandomIdModel


class PlannedGame(RandomIdModel):
    """A leader's place in the queue of upcoming games, before there is a sign-up."""

    leader = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="planned_games")
    title = models.CharField(max_length=120)
    note = models.CharField(max_length=300, blank=True)
    starts_on = models.DateField()
    queued_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title
