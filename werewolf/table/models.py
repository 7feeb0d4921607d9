from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from forum.ids import RandomIdModel

NAME_LENGTH = 16
CODE_LENGTH = 6
# A phone reports every few seconds. After the first silence it gets no trace; after the second its seat is abandoned.
SILENT_AFTER = timedelta(seconds=12)
AWAY_AFTER = timedelta(seconds=45)
# The settings page has no heartbeat, so the host who opens it is given this long.
TIME_FOR_SETTINGS = timedelta(minutes=10)


def is_local(site_address: str) -> bool:
    return urlsplit(site_address).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


class Table(RandomIdModel):
    """A live table with its settings and its game's log.

    The id is the invitation that the QR code carries; the short code is for typing.
    """

    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    site_address = models.CharField(max_length=300)
    house_rules = models.JSONField(default=dict, help_text="Only what the host has changed.")
    deck = models.JSONField(default=dict, help_text="The host's count of each role but the villager, or empty.")
    all_confirm_order = models.BooleanField(default=False)
    is_locked = models.BooleanField(default=False)
    log = models.TextField(blank=True, help_text="The game's records, one a line; empty in the lobby.")
    moment = models.PositiveIntegerField(default=0, help_text="Counts the stages. A tap names the one it was for.")
    deadline = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(default=0, help_text="Counts the changes that any phone may notice.")
    deals = models.PositiveIntegerField(default=0, help_text="Counts the games, so that no two share a sound's id.")
    is_yawn_sent = models.BooleanField(default=False, help_text="Once a phone has it, dawn cannot be put off.")
    is_rearranging = models.BooleanField(default=False, help_text="The host is changing seats in a game.")
    former_players = models.JSONField(default=list, help_text="The seat, phase and old name of each hand-over.")
    attended_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.code

    @property
    def is_out_of_reach(self) -> bool:
        return is_local(self.site_address)

    @property
    def typed_address(self) -> str:
        return f"{urlsplit(self.site_address).netloc}/table"

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"


class Guest(RandomIdModel):
    """Someone at a table, known only by a name and the key in his phone's cookie."""

    table = models.ForeignKey(Table, on_delete=models.CASCADE, related_name="guests")
    name = models.CharField(max_length=NAME_LENGTH)
    key_hash = models.CharField(max_length=64, blank=True, help_text="Empty for a bot, and for a seat that was left.")
    is_host = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    place = models.PositiveSmallIntegerField(null=True, help_text="Clockwise round the table.")
    seat = models.PositiveSmallIntegerField(null=True, help_text="Who he is in the game's log, wherever he moves.")
    only_watches = models.BooleanField(default=False)
    confirmed_order = models.BooleanField(default=False)
    checked_sound = models.BooleanField(default=False)
    can_play_sound = models.BooleanField(default=False)
    output_changes = models.JSONField(default=list, help_text="The nights after which one is announced.")
    socket = models.CharField(max_length=200, blank=True)
    seen_at = models.DateTimeField(default=timezone.now)
    excused_until = models.DateTimeField(null=True, help_text="Not away before this, though his phone is silent.")
    last_serial = models.JSONField(default=list, help_text="The page and number of the last command carried out.")
    taps = models.JSONField(default=dict, help_text="This stage's taps by question, the idle ones too.")

    class Meta:
        ordering = ["joined_at", "name"]

    def __str__(self) -> str:
        return self.name

    @property
    def has_left(self) -> bool:
        return not self.is_bot and not self.key_hash

    @property
    def can_be_removed(self) -> bool:
        return self.seat is None or bool(self.key_hash)

    def is_away(self, now: datetime) -> bool:
        is_excused = self.is_bot or (self.excused_until is not None and now < self.excused_until)
        return self.has_left or (not is_excused and now - self.seen_at > AWAY_AFTER)

    def is_ready(self, now: datetime, within: timedelta = SILENT_AFTER) -> bool:
        return self.checked_sound and self.can_play_sound and now - self.seen_at < within and not self.has_left


class Attempt(models.Model):
    """One try to open, find or join a table from one network address, kept until its limit has run out."""

    who = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.who
