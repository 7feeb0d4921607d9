from django.conf import settings
from django.db import models
from django.utils import timezone

from forum.ids import RandomIdModel
from werewolf.accounts.models import unguessable_token


class SavedSetup(RandomIdModel):
    """A leader's game as he would announce it again."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="saved_setups")
    name = models.CharField(max_length=120)
    plan = models.JSONField()  # Fields of a game.
    stories = models.JSONField(default=dict)  # By outcome.

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_setup_per_name")]

    def __str__(self) -> str:
        return self.name


class Forecast(models.Model):
    """How bots have fared with a setup so far."""

    key = models.CharField(primary_key=True, max_length=64)
    setup = models.JSONField()
    games = models.PositiveIntegerField(default=0)
    wins = models.JSONField(default=dict)
    wanted_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class CalendarFeed(models.Model):
    """A member's calendar feed. Calendar apps cannot log in, so the address is the secret."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE)
    token = models.CharField(max_length=32, unique=True, default=unguessable_token)
    revisions = models.JSONField(default=dict, blank=True)  # By game and phase, as this feed last showed them.

    def __str__(self) -> str:
        return f"the calendar of {self.account_id}"
