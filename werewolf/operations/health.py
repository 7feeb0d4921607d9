from datetime import timedelta

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from werewolf.operations import uptime
from werewolf.operations.models import Heartbeat

CLOSER = "closer"
FALLBACK = "stand-in"
RECORD_EVERY = timedelta(seconds=10)
SILENT_AFTER = timedelta(seconds=60)


def record(closer: str, *, succeeded: bool) -> None:
    now = timezone.now()
    if not succeeded:
        Heartbeat.objects.filter(name=closer).delete()
    elif not Heartbeat.objects.filter(name=closer, at__range=(now - RECORD_EVERY, now)).exists():
        Heartbeat.objects.update_or_create(name=closer, defaults={"at": now})


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        alive = set(Heartbeat.objects.filter(at__gt=timezone.now() - SILENT_AFTER).values_list("name", flat=True))
    except Error:
        return _plain_text("the database does not answer", 503)
    if trouble := uptime.reporter.trouble():
        return _plain_text(trouble, 503)
    if CLOSER in alive:
        return _plain_text("ok", 200)
    if FALLBACK in alive:
        return _plain_text("ok, but Celery is silent: deadlines close 30 seconds late", 200)
    return _plain_text("deadlines are not being closed", 503)


def _plain_text(words: str, status: int) -> HttpResponse:
    return HttpResponse(f"{words}\n", content_type="text/plain", status=status)
