from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from forum.ids import RandomIdModel
from forum.models import Board, Persona, Post, Thread

ACCOUNT = settings.AUTH_USER_MODEL
KEY_LENGTH = 100


class Leading(models.Model):
    """Who may lead games. There is at most one row; without it, every member may."""

    named_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "named leaders" if self.named_only else "every member"


class Report(RandomIdModel):
    class Outcome(models.TextChoices):
        UPHELD = "upheld", _("The report was right")
        DISMISSED = "dismissed", _("No rule was broken")

    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(ACCOUNT, null=True, on_delete=models.SET_NULL, related_name="reports")
    reason = models.TextField()
    html = models.TextField()  # The post as it was reported, so that an edit wipes no evidence.
    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    answer = models.TextField(blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("moderation:report", args=[self.pk])


class Seal(models.Model):
    """Ties a report, and all that follows from it, to a running game. It is removed when that game ends."""

    report = models.ForeignKey(Report, on_delete=models.CASCADE, related_name="seals")
    game = models.CharField(max_length=KEY_LENGTH, db_index=True)
    title = models.CharField(max_length=200)
    secret = models.BooleanField()  # Even a moderator who does not play must first open the game's secrets.

    def __str__(self) -> str:
        return self.game


class Opening(models.Model):
    """A moderator has opened a game's secrets."""

    moderator = models.ForeignKey(ACCOUNT, on_delete=models.CASCADE, related_name="+")
    game = models.CharField(max_length=KEY_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["moderator", "game"], name="one_opening")]

    def __str__(self) -> str:
        return self.game


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def unsealed(self) -> SanctionQuerySet:
        return self.filter(sealed_by="")

    def in_force(self) -> SanctionQuerySet:
        return self.unsealed().filter(
            Q(expires_at=None) | Q(expires_at__gt=timezone.now()),
            Q(games=0) | Q(games_sat_out__lt=F("games")),
            lifted_at=None,
        )


class Sanction(RandomIdModel):
    """A warning, card, ban, suspension or the like, whether a moderator or the site gave it."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        RED_CARD = "red_card", _("Red card")
        BAN = "ban", _("Posting ban")
        HIDDEN_POST = "hidden_post", _("Hidden post")
        SUSPENSION = "suspension", _("Suspension")
        SPAMMER = "spammer", _("Removed as a spammer")

    class State(models.TextChoices):
        IN_FORCE = "in_force", _("In force")
        SERVED = "served", _("Served")
        EXPIRED = "expired", _("Expired")
        LIFTED = "lifted", _("Lifted")

    kind = models.CharField(max_length=12, choices=Kind)
    subject = models.ForeignKey(ACCOUNT, null=True, on_delete=models.SET_NULL, related_name="sanctions")
    # What moderators are shown in place of the subject, when the post was written under an alias.
    alias = models.ForeignKey(Persona, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    report = models.ForeignKey(Report, null=True, blank=True, on_delete=models.SET_NULL, related_name="sanctions")
    reason = models.TextField()
    given_by = models.ForeignKey(ACCOUNT, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    lifted_at = models.DateTimeField(null=True, blank=True)
    lift_reason = models.TextField(blank=True)
    games = models.PositiveSmallIntegerField(default=0)
    games_sat_out = models.PositiveSmallIntegerField(default=0)
    scope = models.CharField(max_length=KEY_LENGTH, blank=True)
    sealed_by = models.CharField(max_length=KEY_LENGTH, blank=True, db_index=True)
    cause = models.CharField(max_length=200, blank=True, db_index=True)

    has_logged_out = models.BooleanField(default=False, db_default=False)  # A suspension has ended his sessions.
    # What a spammer's removal has hidden, so that lifting it brings back just that.
    posts = models.ManyToManyField(Post, blank=True, related_name="+")

    objects = SanctionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subject", "kind", "cause"], condition=~Q(cause=""), name="one_per_cause")
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("moderation:sanction", args=[self.pk])

    @property
    def name(self) -> str:
        """What moderators may call its subject."""
        return str(self.alias or self.subject or _("Former member"))

    @property
    def state(self) -> Sanction.State:
        if self.lifted_at:
            return self.State.LIFTED
        if self.games and not self.games_left:
            return self.State.SERVED
        return self.State.EXPIRED if self.expires_at and self.expires_at <= timezone.now() else self.State.IN_FORCE

    @property
    def is_in_force(self) -> bool:
        return self.state == self.State.IN_FORCE

    @property
    def games_left(self) -> int:
        return self.games - self.games_sat_out

    @property
    def explanation(self) -> str:
        """Why a red card keeps its subject out of a game. It is for his eyes only."""
        if not self.games_left:
            return _("Your red card keeps you out of this game until it ends. The reason: %(reason)s") % vars(self)
        return ngettext(
            "You have a red card and must sit out %(count)d more game. The reason: %(reason)s",
            "You have a red card and must sit out %(count)d more games. The reason: %(reason)s",
            self.games_left,
        ) % {"count": self.games_left, "reason": self.reason}


LOCKING_OUT = (Sanction.Kind.SUSPENSION, Sanction.Kind.SPAMMER)
SILENCING = (Sanction.Kind.BAN, *LOCKING_OUT)


class HiddenThread(models.Model):
    """A topic that was taken off its board. It has no members, so nobody can read it on the forum."""

    thread = models.OneToOneField(Thread, primary_key=True, on_delete=models.CASCADE, related_name="+")
    board = models.ForeignKey(Board, null=True, on_delete=models.SET_NULL, related_name="+")
    sanction = models.ForeignKey(Sanction, null=True, blank=True, on_delete=models.SET_NULL, related_name="threads")
    is_deleted = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.thread_id

    def get_absolute_url(self) -> str:
        return reverse("moderation:hidden_thread", args=[self.pk])


class CountedGame(models.Model):
    """A game whose start has been counted towards the red cards."""

    key = models.CharField(max_length=KEY_LENGTH, primary_key=True)
    cards = models.ManyToManyField(Sanction, related_name="counted_games")  # They bar from the whole of it.

    def __str__(self) -> str:
        return self.key


class Appeal(RandomIdModel):
    class Verdict(models.TextChoices):
        GRANTED = "granted", _("Appeal granted")
        REJECTED = "rejected", _("Appeal rejected")

    sanction = models.OneToOneField(Sanction, on_delete=models.CASCADE, related_name="appeal")
    plea = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)
    answer = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.id


class LogEntry(models.Model):
    """One thing that a moderator did. Whoever may not see its sanction or its report does not see the entry."""

    class Deed(models.TextChoices):
        GAVE = "gave", _("Given")
        LIFTED = "lifted", _("Lifted")
        GRANTED = "granted", _("Appeal granted")
        REJECTED = "rejected", _("Appeal rejected")
        UPHELD = "upheld", _("Report upheld")
        DISMISSED = "dismissed", _("Report dismissed")
        OPENED = "opened", _("Opened a game's secrets")
        MODERATES = "moderates", _("Made a moderator")
        STOPS_MODERATING = "stops_moderating", _("No longer a moderator")
        LEADS = "leads", _("Named as a leader")
        STOPS_LEADING = "stops_leading", _("No longer a named leader")
        ALL_LEAD = "all_lead", _("Every member may lead")
        NAMED_LEAD = "named_lead", _("Only named leaders may lead")
        PIN = "pin", _("Pinned a thread")
        UNPIN = "unpin", _("Unpinned a thread")
        LOCK = "lock", _("Locked a thread")
        UNLOCK = "unlock", _("Unlocked a thread")
        MOVE = "move", _("Moved a thread")
        RENAME = "rename", _("Renamed a thread")
        HIDE = "hide", _("Hid a thread")
        SHOW = "show", _("Put a thread back")
        DELETE = "delete", _("Deleted a thread")
        CANCEL = "cancel", _("Cancelled a game")

    deed = models.CharField(max_length=20, choices=Deed)
    moderator = models.ForeignKey(ACCOUNT, null=True, on_delete=models.SET_NULL, related_name="+")
    member = models.ForeignKey(ACCOUNT, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    sanction = models.ForeignKey(Sanction, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    report = models.ForeignKey(Report, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.deed
