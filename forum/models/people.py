from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from forum.ids import RandomIdModel
from forum.markup.mentions import name_key


class NameKeyField(models.TextField):  # type: ignore[type-arg]
    """Stores the key of a row's name when the row is saved or created in bulk. An `update` has to set it itself."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return name_key(model_instance.name)


class Persona(RandomIdModel):
    """The name under a post or on a seat. Only for an account's own persona may a page show the account."""

    class Kind(models.TextChoices):
        OWN = "own"
        ALIAS = "alias"
        BOT = "bot"
        NARRATOR = "narrator"

    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="personas"
    )
    name = models.CharField(max_length=60)
    name_key = NameKeyField(db_default="", editable=False)  # For finding and sorting, whatever the case and accents.
    kind = models.CharField(max_length=10, choices=Kind)
    avatar = models.ForeignKey("forum.Picture", null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    signature_source = models.TextField(blank=True)
    signature_html = models.TextField(blank=True)
    hidden = models.BooleanField(default=False, db_default=False)  # A spammer's: no profile, avatar or signature.

    class Meta:
        indexes = [models.Index(fields=["name_key", "name"], name="people_by_name")]

    def __str__(self) -> str:
        return self.name or gettext("Former member")

    def get_absolute_url(self) -> str:
        return reverse("forum:persona", args=[self.pk])

    @property
    def has_profile(self) -> bool:
        return self.kind == self.Kind.OWN and self.account_id is not None and not self.hidden


class Block(models.Model):
    """Records that `account` wants no contact with `blocked`."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.account_id} blocks {self.blocked_id}"


class Allowance(models.Model):
    """Records how much of a rate an account has used, as the moment at which all of it will have grown back."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    whole_at = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "kind"], name="one_allowance")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.account_id}"


class Notification(RandomIdModel):
    class Kind(models.TextChoices):
        ROLE = "role", _("Your role")
        RESULT = "result", _("News from a game")
        REMINDER = "reminder", _("A deadline is near")
        PROD = "prod", _("You have not posted for a while")
        MESSAGE = "message", _("A private message")
        MENTION = "mention", _("You were mentioned")
        QUOTE = "quote", _("You were quoted")
        FOLLOWED = "followed", _("News in a thread that you follow")
        MODERATION = "moderation", _("From the moderators")

    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=12, choices=Kind)
    url = models.CharField(max_length=200)
    subject = models.CharField(max_length=300)
    # Reading this thread marks the notification as read.
    thread = models.ForeignKey("forum.Thread", null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    unread = models.BooleanField(default=True)
    # One that goes by mail alone is kept all the same, since it holds back the next mail about its thread.
    on_site = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["account", "unread"], name="unread_notifications")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.account_id}"


class Preferences(RandomIdModel):
    """Records which kinds of notification a person has turned off. The id alone is enough to unsubscribe."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="forum_preferences")
    not_on_site = models.JSONField(default=list)
    not_by_mail = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Preferences of {self.account_id}"
