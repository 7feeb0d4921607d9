"""Stores push messages in the sender's transaction and delivers them later. One says what a mail's subject does."""

import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils import timezone

from forum.models import Notification
from werewolf.accounts.adapter import site_name
from werewolf.operations import outbox_http
from werewolf.push.devices import ENDPOINT
from werewolf.push.models import Device, Push

logger = logging.getLogger(__name__)

WORTH_SENDING_FOR = timedelta(days=1)
BATCH = 200
ROUND_SECONDS = 10  # With Celery, mail and reminders wait for the same worker.


def queue(notifications: Sequence[tuple[Notification, str]], **signal: Any) -> None:
    devices = defaultdict(list)
    for device in Device.objects.filter(account__in={each.account_id for each, _line in notifications}):
        devices[device.account_id].append(device)
    title = site_name() if devices else ""
    Push.objects.bulk_create(
        Push(
            device=device,
            message={"title": title, "body": line, "url": reverse("forum:notification", args=[notification.pk])},
        )
        for notification, line in notifications
        for device in devices[notification.account_id]
        if notification.kind not in device.not_pushed
    )


def deliver() -> None:
    """Sends what is due. A service that hangs or fails is tried once in a round, so that the others get their turn."""
    due = Push.objects.filter(due_at__lte=timezone.now()).select_related("device__account")
    failing: set[str] = set()
    until = monotonic() + ROUND_SECONDS
    for push in list(due.order_by("attempts", "pk")[:BATCH]):
        if monotonic() > until:
            return
        device, service = push.device, urlsplit(push.device.endpoint).netloc
        if device.session_hash != device.account.get_session_auth_hash() or not ENDPOINT.fullmatch(device.endpoint):
            Device.objects.filter(pk=device.pk).delete()
        elif push.created_at + WORTH_SENDING_FOR <= timezone.now():
            push.delete()
        elif _claim(push) and service not in failing and not _send(push):
            failing.add(service)


def _claim(push: Push) -> bool:
    """Books the next attempt before making this one. Of two workers, only one succeeds."""
    next_attempt = timezone.now() + outbox_http.pause_after(push.attempts)
    unclaimed = Push.objects.filter(pk=push.pk, attempts=push.attempts)
    return bool(unclaimed.update(attempts=push.attempts + 1, due_at=next_attempt))


def _send(push: Push) -> bool:
    """Makes one attempt, and returns whether the service works. The log names no device: who is pushed is secret."""
    from werewolf.push import protocol

    device, now = push.device, timezone.now()
    headers = {
        "Authorization": protocol.authorization(device.endpoint),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int((push.created_at + WORTH_SENDING_FOR - now).total_seconds()))),
        "Urgency": "high",
    }
    body = protocol.encrypt(
        json.dumps(push.message, ensure_ascii=False).encode(), device.public_key, device.auth_secret
    )
    answer = outbox_http.post(device.endpoint, body, headers)
    if answer.status in (404, 410):
        Device.objects.filter(pk=device.pk).delete()
    elif answer.is_worth_repeating:
        not_before = now + outbox_http.asked_pause(answer.headers["Retry-After"])
        device.pushes.filter(due_at__lt=not_before).update(due_at=not_before)
        return answer.status == 429  # That limit is one device's.
    else:
        if not answer.is_taken:
            logger.warning("A push service refused a message with status %d", answer.status)
        push.delete()
    return True
