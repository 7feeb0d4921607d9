from django.contrib.sessions.models import Session
from django.utils import timezone

from werewolf.operations.models import CacheEntry, Uptime

UPTIMES_KEPT = 100


def delete_expired() -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    CacheEntry.objects.filter(expires__lt=timezone.now()).delete()
    old = Uptime.objects.order_by("-seen_at").values_list("pk", flat=True)[UPTIMES_KEPT:]
    Uptime.objects.filter(pk__in=old).delete()
