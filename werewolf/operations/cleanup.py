from django.contrib.sessions.models import Session
from django.utils import timezone

from werewolf.operations.models import CacheEntry


def delete_expired() -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    CacheEntry.objects.filter(expires__lt=timezone.now()).delete()
