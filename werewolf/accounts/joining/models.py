from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from forum.ids import RandomIdModel


class Admission(models.Model):
    """The administrator's rules for newcomers and visitors. There is at most one row, and without it all is open."""

    class Way(models.TextChoices):
        OPEN = "open", _("Anyone")
        APPROVAL = "approval", _("Anyone whom an administrator approves")
        INVITATION = "invitation", _("Only people with an invitation link")

    way = models.CharField(max_length=10, choices=Way, default=Way.OPEN)
    members_only = models.BooleanField(default=False)
    question = models.CharField(max_length=200, blank=True)
    answers = models.CharField(max_length=200, blank=True)  # With commas between them.

    def __str__(self) -> str:
        return self.way

    @classmethod
    def current(cls) -> "Admission":
        return cls.objects.first() or cls()


class InvitationLink(RandomIdModel):
    """Lets people register, whatever the rules. The id is the secret."""

    label = models.CharField(max_length=60, blank=True)
    uses_left = models.PositiveSmallIntegerField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.label

    @property
    def address(self) -> str:
        return settings.SITE_URL.rstrip("/") + reverse("joining:invited", args=[self.pk])

    @classmethod
    def usable(cls) -> "models.QuerySet[InvitationLink]":
        return cls.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())


class Application(RandomIdModel):
    """An account that stays inactive until an administrator approves it."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="application")
    introduction = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"application of {self.account_id}"
