from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An account. The administrator is a superuser."""

    username = models.CharField(max_length=30, unique=True)
    language = models.CharField(max_length=2, choices=settings.LANGUAGES, default="en")
    time_zone = models.CharField(max_length=64, default="UTC")
    is_moderator = models.BooleanField(default=False)
    is_leader = models.BooleanField(default=False)
