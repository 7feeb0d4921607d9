"""Sends announcements in order, within Discord's limits, and tells a webhook's owners when that fails."""

import json
import logging
import re
from datetime import timedelta
from time import monotonic

from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from forum.notifications import Kind, notify
from werewolf.accounts.models import User
from werewolf.discord import news
from werewolf.discord.models import Announcement, Webhook
from werewolf.operations import outbox_http
from werewolf.operations.outbox_http import Answer, asked_pause

logger = logging.getLogger(__name__)

ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(\d{1,20}/[\w-]{1,200})/?(?:\?(thread_id=\d{1,20}))?",
    re.ASCII,
)
HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (werewolf, 1)"}
SUPPRESS_EMBEDS = 1 << 2
TOLD_AFTER_FAILURES = 3
ROUND_SECONDS = 10  # With Celery, mail and reminders wait for the same worker.
CLAIMED_FOR = timedelta(minutes=1)


def announce() -> None:
    news.collect()
    deliver()


def deliver() -> None:
    now, until = timezone.now(), monotonic() + ROUND_SECONDS
    if (old := Announcement.objects.filter(stale_at__lt=now - news.NEWS_FOR)).exists():
        old.delete()
    waiting = Announcement.objects.filter(is_waiting=True, stale_at__gt=now)
    for webhook in Webhook.objects.filter(pk__in=waiting.values("webhook"), is_refused=False).order_by("due_at"):
        # Checked again, since a board can be closed while its news waits.
        allowed = waiting.filter(Q(game=None) | Q(game__in=news.announced_games()), webhook=webhook)
        while monotonic() < until and allowed.exists() and _claim(webhook):
            if announcement := allowed.order_by("pk").first():
                _send(webhook, announcement)


def _claim(webhook: Webhook) -> bool:
    """Of two workers only one gets a channel, which keeps its messages single and in order."""
    now = timezone.now()
    return bool(Webhook.objects.filter(pk=webhook.pk, due_at__lte=now).update(due_at=now + CLAIMED_FOR))


def _send(webhook: Webhook, announcement: Announcement) -> None:
    found = ADDRESS.fullmatch(webhook.address)
    assert found, "The form takes no other address."
    query = "&".join(filter(None, ["wait=true", found[2]]))  # Without `wait`, Discord reports no failure.
    body = {"content": announcement.content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    address = f"https://discord.com/api/v10/webhooks/{found[1]}?{query}"
    answer = outbox_http.post(address, json.dumps(body).encode(), HEADERS)
    row, pause, failures = Webhook.objects.filter(pk=webhook.pk), _asked_pause(answer), webhook.failures
    if answer.is_taken:
        failures = 0
    elif answer.status in (401, 403, 404):
        row.update(is_refused=True)
        pause, failures = CLAIMED_FOR, max(failures + 1, TOLD_AFTER_FAILURES)
    elif not answer.is_worth_repeating:
        logger.warning("Discord refused a message with status %d", answer.status)
        failures = max(failures + 1, TOLD_AFTER_FAILURES)
    else:
        pause, failures = pause or outbox_http.pause_after(failures), failures + 1
    if not answer.is_worth_repeating:
        Announcement.objects.filter(pk=announcement.pk).update(is_waiting=False)
    row.update(due_at=timezone.now() + pause, failures=failures)
    if webhook.failures < TOLD_AFTER_FAILURES <= failures:
        _tell_owners(webhook)
    webhook.failures = failures


def _asked_pause(answer: Answer) -> timedelta:
    pauses = [asked_pause(answer.headers["Retry-After"])]
    if answer.headers["X-RateLimit-Remaining"] == "0":
        pauses.append(asked_pause(answer.headers["X-RateLimit-Reset-After"]))
    try:
        limit = json.loads(answer.body) if answer.status == 429 else {}
    except ValueError:
        limit = {}
    if not isinstance(limit, dict):
        return max(pauses)
    pause = max(*pauses, asked_pause(limit.get("retry_after")))
    if limit.get("global"):
        Webhook.objects.filter(due_at__lt=timezone.now() + pause).update(due_at=timezone.now() + pause)
    return pause


def _tell_owners(webhook: Webhook) -> None:
    for owner in webhook.game.leaders.all() if webhook.game else User.objects.filter(is_superuser=True):
        with translation.override(owner.language):
            subject = _("Announcements are not reaching Discord.")
        notify(owner, Kind.MODERATION, url=webhook.get_absolute_url(), subject=subject)
