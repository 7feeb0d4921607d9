from django.db import models
from django.utils import timezone

from forum.ids import RandomIdModel
from forum.models import Persona, Post
from werewolf.games.models.game import Game
from werewolf.games.models.people import Player


class LogEntry(RandomIdModel):
    """One record of the game's log, with what the site knows about it besides."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="log")
    position = models.PositiveIntegerField()
    record = models.JSONField()
    at = models.DateTimeField(default=timezone.now)
    post = models.ForeignKey(Post, null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    leader = models.ForeignKey(Persona, null=True, blank=True, on_delete=models.PROTECT, related_name="+")
    reason = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["game", "position"], name="one_entry_per_position")]

    def __str__(self) -> str:
        return f"{self.game_id} #{self.position}"


class UnresolvedMessage(RandomIdModel):
    """A player's message that was not counted as an answer, waiting on the leader's desk."""

    class Kind(models.TextChoices):
        MESSAGE = "message"
        UNCLEAR = "unclear"
        OVERTAKEN = "overtaken"  # It came in time, but reached the game after the close.
        EXCUSE = "excuse"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="unresolved_messages")
    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=9, choices=Kind)
    phase = models.PositiveSmallIntegerField()
    step = models.PositiveSmallIntegerField()
    sent_at = models.DateTimeField()
    suggestions = models.JSONField(default=list, blank=True)  # What may have been meant, each as [ask, targets].
    is_handled = models.BooleanField(default=False)

    class Meta:
        ordering = ["sent_at"]

    def __str__(self) -> str:
        return self.kind


class Ruling(models.Model):
    """Something that a leader did, and why. For the leaders until the game is over, then for everyone."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=20)
    phase = models.PositiveSmallIntegerField()  # 0 before the deal.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    about = models.PositiveIntegerField(null=True, blank=True)  # The log position of the choice that it answers.
    text = models.TextField()  # What was done, in the game's language.
    reason = models.CharField(max_length=500, blank=True)
    leader = models.ForeignKey(Persona, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.kind
