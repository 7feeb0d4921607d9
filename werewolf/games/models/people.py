from datetime import UTC, datetime

from django.conf import settings
from django.db import models
from django.utils import timezone

from forum.ids import RandomIdModel
from forum.models import Persona, Post, Thread
from werewolf.games.models.game import Game

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class Signup(models.Model):
    """A person's place on the list. The first `seat_count` who want to play get a seat; the rest are reserves."""

    class Wish(models.TextChoices):
        JOIN = "join"
        RESERVE = "reserve"
        LEAVE = "leave"

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="signups")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="signups")
    wish = models.CharField(max_length=7, choices=Wish)
    turn = models.PositiveIntegerField()  # 0 for someone who was never on the list.
    listed_at = models.DateTimeField(default=LONG_AGO)  # When the wish was first posted, which decides the order.
    has_read_rules = models.BooleanField(default=False)

    class Meta:
        ordering = ["listed_at", "turn"]
        constraints = [models.UniqueConstraint(fields=["game", "account"], name="one_signup")]

    def __str__(self) -> str:
        return f"{self.turn}: {self.wish}"


class SignupPost(models.Model):
    """How a post in the sign-up thread was read, and what an undo puts back."""

    post = models.OneToOneField(Post, primary_key=True, on_delete=models.CASCADE, related_name="+")
    signup = models.ForeignKey(Signup, on_delete=models.CASCADE, related_name="posts")
    wish = models.CharField(max_length=7, choices=Signup.Wish)
    turn = models.PositiveIntegerField()
    previous_wish = models.CharField(max_length=7, choices=Signup.Wish, blank=True)
    previous_turn = models.PositiveIntegerField(default=0)
    previous_listed_at = models.DateTimeField(default=LONG_AGO)
    is_undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.wish


class Player(RandomIdModel):
    """One persona's time in a seat. A replacement ends it and starts another."""

    class Stage(models.TextChoices):
        """How far a player is out of the game.

        Public knowledge, copied from the log so that house rules can be checked across games in one query.
        """

        ALIVE = "alive"
        DYING = "dying"  # Dead, with a shot or a farewell still to come.
        FAREWELL = "farewell"
        GONE = "gone"
        REPLACED = "replaced"

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    persona = models.ForeignKey(Persona, on_delete=models.PROTECT, related_name="players")
    thread = models.ForeignKey(Thread, on_delete=models.PROTECT, related_name="+")  # The seat's, with the leaders.
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.ALIVE)
    seated_at = models.DateTimeField(default=timezone.now)
    has_confirmed = models.BooleanField(default=False)
    # No time before this counts as idle. While it lies ahead, the player is away.
    excused_until = models.DateTimeField(null=True, blank=True)
    prods = models.PositiveSmallIntegerField(default=0, db_default=0)
    prodded_at = models.DateTimeField(null=True, blank=True)
    overdue_at = models.DateTimeField(null=True, blank=True)  # When the leaders were told of the latest prod's failure.

    class Meta:
        ordering = ["seat", "seated_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "seat"], condition=~models.Q(stage="replaced"), name="one_player_per_seat"
            )
        ]

    def __str__(self) -> str:
        return f"seat {self.seat}"


class Watcher(models.Model):
    """Someone who follows a game from outside. One who knows its secrets can no longer take a seat."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="watchers")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    is_spectator = models.BooleanField(default=False)
    knows_secrets = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "account"], name="one_watcher")]

    def __str__(self) -> str:
        return f"{self.account_id} watches {self.game_id}"


class Note(models.Model):
    """A line in a reader's private notebook, about one seat or, without a seat, the whole game."""

    class Mark(models.TextChoices):
        TRUSTED = "trusted"
        UNSURE = "unsure"
        SUSPECT = "suspect"

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="notes")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="game_notes")
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    mark = models.CharField(max_length=7, choices=Mark, blank=True)
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"about seat {self.seat}"
