from django.conf import settings
from django.db import models
from django.utils import timezone

from forum.ids import RandomIdModel


class Device(RandomIdModel):
    """A browser's push subscription. A cookie in that browser holds the id."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="devices")
    name = models.CharField(max_length=40)
    endpoint = models.CharField(max_length=2000, unique=True)
    public_key = models.CharField(max_length=100)
    auth_secret = models.CharField(max_length=30)
    # What a session holds too, so that a new password or secret key ends both.
    session_hash = models.CharField(max_length=128)
    not_pushed = models.JSONField(default=list)  # Kinds of notification.
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Push(models.Model):
    """A push message that has not gone out yet."""

    device = models.ForeignKey(Device, on_delete=models.CASCADE, related_name="pushes")
    message = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"push {self.pk}"
