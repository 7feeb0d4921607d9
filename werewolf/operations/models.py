from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """When a deadline closer last finished a round without an error."""

    name = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Uptime(models.Model):
    """A stretch of time in which one web process took answers and could store them."""

    id = models.UUIDField(primary_key=True)
    since = models.DateTimeField()
    seen_at = models.DateTimeField()
    settled_until = models.DateTimeField()  # No answer that arrived before this still waits in the process.
    is_over = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.since} to {self.seen_at}"


class Mail(models.Model):
    """A mail that has not gone out yet."""

    recipients = models.JSONField()
    parts = models.JSONField()  # The arguments of Django's `EmailMultiAlternatives`.
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"mail {self.pk}"


class CacheEntry(models.Model):
    """The table of Django's database cache, as a model so that `migrate` creates it."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key
