from dataclasses import replace

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from forum.ids import RandomIdModel
from forum.models import Board, Persona, Thread
from game_core import CustomRole, Setup


class Series(RandomIdModel):
    """Games that follow one another: each inherits the last one's first victim and its red cards."""

    name = models.CharField(max_length=80, unique=True)
    first_victim = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    def __str__(self) -> str:
        return self.name


class Game(RandomIdModel):
    class Status(models.TextChoices):
        SIGNUP = "signup"
        DEALT = "dealt"  # Roles are out, the opening story is not.
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Clock(models.TextChoices):
        TICKING = "ticking"
        PAUSED = "paused"  # By a leader. Answers are still taken.
        HELD = "held"  # Past the deadline, waiting for a leader to close or extend.
        AWAITING_STORY = "awaiting_story"

    LIVE = (Status.DEALT, Status.RUNNING)

    # What the leader announces. All but the title and the setting is frozen at the deal.
    title = models.CharField(max_length=120)
    setting = models.TextField(blank=True)
    banner = models.ForeignKey("forum.Picture", null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    board = models.ForeignKey(Board, null=True, blank=True, on_delete=models.PROTECT, related_name="games")
    series = models.ForeignKey(Series, null=True, blank=True, on_delete=models.PROTECT, related_name="games")
    language = models.CharField(max_length=2, choices=settings.LANGUAGES)
    ruleset = models.CharField(max_length=20)
    seat_count = models.PositiveSmallIntegerField()
    deck = models.JSONField()  # Role ids, one for each card.
    counted_roles = models.JSONField(default=list, blank=True)  # Those whose number the leader set by hand.
    cards_to_drop = models.JSONField(default=list, blank=True)  # Of the deck, one for each missing player, in order.
    options = models.JSONField(default=dict, blank=True)
    role_names = models.JSONField(default=dict, blank=True)  # Role id to the setting's own name for it.
    custom_roles = models.JSONField(default=list, blank=True)
    # Composed games only. The first three are stored as `Setup.to_json` has them.
    slots = models.JSONField(default=list, blank=True)
    possible_roles = models.JSONField(default=list, blank=True)
    seated = models.JSONField(default=list, blank=True)
    side_names = models.JSONField(default=dict, blank=True)
    flavour = models.JSONField(default=dict, blank=True)  # By card, by manual role ("manual:1") or as "side:mafia".
    calendar = models.JSONField()  # A `Schedule`.
    house_rules = models.JSONField(default=dict, blank=True)  # A `HouseRules`.
    is_anonymous = models.BooleanField(default=False)
    aliases = models.JSONField(default=list, blank=True)
    allows_editing = models.BooleanField(default=True)
    allows_reactions = models.BooleanField(default=False, db_default=False)
    dead_see_roles = models.BooleanField(default=False)
    story_wait_minutes = models.PositiveIntegerField(default=0)
    hold_if_late_minutes = models.PositiveIntegerField(default=15)
    hold_if_missing_percent = models.FloatField(default=100 / 3)
    hold_if_missing_at_least = models.PositiveSmallIntegerField(default=3)
    hold_hours = models.PositiveSmallIntegerField(default=12)
    deal_at = models.DateTimeField(null=True, blank=True)
    is_practice = models.BooleanField(default=False)  # Private, without a board, and moved on by hand.

    leaders = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="led_games", blank=True)
    narrator = models.ForeignKey(Persona, on_delete=models.PROTECT, related_name="+")
    signup_thread = models.ForeignKey(Thread, on_delete=models.PROTECT, related_name="+")
    thread = models.ForeignKey(Thread, null=True, blank=True, on_delete=models.PROTECT, related_name="+")

    status = models.CharField(max_length=10, choices=Status, default=Status.SIGNUP, db_index=True)
    announced_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)
    dealt_names = models.JSONField(default=list, blank=True)  # The names that the commitment covers.
    commitment = models.CharField(max_length=64, blank=True)
    log_head = models.CharField(max_length=14, blank=True)  # The newest entry's id, which validates a cached fold.

    # The current step's times, worked out once when it opens.
    clock = models.CharField(max_length=14, choices=Clock, default=Clock.TICKING)
    clock_stopped_at = models.DateTimeField(null=True, blank=True)
    opens_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    previous_cutoff = models.DateTimeField(null=True, blank=True)  # Until when the step before took answers.
    was_extended = models.BooleanField(default=False)  # By a hold that no leader dealt with.
    night_ban_until = models.DateTimeField(null=True, blank=True)
    daytime = models.JSONField(null=True, blank=True)  # Only with a rule on idlers: see `deadlines.daytime`.
    remind_at = models.DateTimeField(null=True, blank=True, db_index=True)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # When the closer next has work here.
    failing_since = models.DateTimeField(null=True, blank=True)
    retry_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.id])

    @property
    def setup(self) -> Setup:
        """The setup as announced. The log holds the one that was dealt, with every option filled in."""
        custom_roles = tuple(
            CustomRole(role["id"], role["side"], bool(role.get("night_choice"))) for role in self.custom_roles
        )
        stored = {"ruleset": self.ruleset, "seats": self.seat_count, "deck": self.deck, "options": self.options}
        composed = {"slots": self.slots, "possible_roles": self.possible_roles, "seated": self.seated}
        return replace(Setup.from_json(stored | composed), custom_roles=custom_roles)

    @property
    def is_live(self) -> bool:
        return self.status in self.LIVE

    @property
    def is_yet_to_open(self) -> bool:
        """Whether the opening story is out, but the first phase waits for its usual hour."""
        return self.opens_at is not None and timezone.now() < self.opens_at

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)


class Room(models.Model):
    """A team's room, the graveyard or the spectators' room."""

    GRAVEYARD = "graveyard"
    SPECTATORS = "spectators"

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="rooms")
    key = models.CharField(max_length=32)
    thread = models.OneToOneField(Thread, on_delete=models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_room_per_key")]

    def __str__(self) -> str:
        return self.key


class Story(RandomIdModel):
    """A story written ahead. Without a phase it serves every phase; without an outcome, however its phase ends."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="stories")
    phase = models.PositiveSmallIntegerField(null=True, blank=True)
    outcome = models.CharField(max_length=30, blank=True)
    text = models.TextField()
    author = models.ForeignKey(Persona, null=True, blank=True, on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.phase} {self.outcome}"
