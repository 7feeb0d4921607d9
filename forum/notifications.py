"""Notifies people, on the site and by mail. A mail never holds a post, a person's name or a role."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.core import mail
from django.dispatch import Signal
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from forum.models import Notification, Preferences, Thread
from forum.pages.parts import address

if TYPE_CHECKING:
    from forum.users import User

Kind = Notification.Kind
# Sent, for other channels, with the `notifications` that are worth a mail: pairs of one and its mail's subject.
notified = Signal()


@dataclass(frozen=True)
class News:
    user: User
    kind: str
    url: str  # A path on this site.
    subject: str  # Shown on the site only, after the kind's own label.
    thread: Thread | None = None  # Reading it marks the notification as read.
    by_mail: bool = True
    mail_subject: str = ""  # Instead of the kind's label. Anyone who sees the phone may read it.


def notify(user: User, kind: str, *, url: str, subject: str, thread: Thread | None = None) -> None:
    deliver([News(user, kind, url, subject, thread)])


def notify_all(users: Iterable[User], kind: str, *, url: str, subject: str, thread: Thread | None = None) -> None:
    deliver([News(user, kind, url, subject, thread) for user in users])


def deliver(items: Sequence[News]) -> None:
    """Stores and mails notifications, in the same few queries for any number of people."""
    items = [item for item in items if item.user.is_active]
    if not items:
        return
    preferences = preferences_of({item.user.pk for item in items})
    notifications = Notification.objects.bulk_create(
        Notification(
            account=item.user,
            kind=Kind(item.kind),
            url=item.url,
            subject=item.subject[:300],
            thread=item.thread,
            on_site=item.kind not in preferences[item.user.pk].not_on_site,
        )
        for item in items
    )
    # With a request, since the site's name reaches the forum as it reaches a page: through a context processor.
    prefix = render_to_string("forum/subject_prefix.txt", request=HttpRequest())
    mails = [
        _mail(notification, preferences[item.user.pk], prefix + _outside(item))
        for item, notification in zip(items, notifications, strict=True)
        if item.by_mail and item.user.email and item.kind not in preferences[item.user.pk].not_by_mail
    ]
    if urgent := [
        (notification, _outside(item)) for item, notification in zip(items, notifications, strict=True) if item.by_mail
    ]:
        notified.send(Notification, notifications=urgent)
    if mails:
        mail.get_connection().send_messages(mails)


def preferences_of(account_ids: set[int]) -> dict[int, Preferences]:
    found = {row.account_id: row for row in Preferences.objects.filter(account__in=account_ids)}
    if missing := account_ids - found.keys():
        Preferences.objects.bulk_create([Preferences(account_id=pk) for pk in sorted(missing)], ignore_conflicts=True)
        found |= {row.account_id: row for row in Preferences.objects.filter(account__in=missing)}
    return found


def choose(preferences: Preferences, *, on_site: Sequence[str], by_mail: Sequence[str]) -> None:
    preferences.not_on_site = [kind for kind in Kind.values if kind not in on_site]
    preferences.not_by_mail = [kind for kind in Kind.values if kind not in by_mail]
    preferences.save()


def _outside(item: News) -> str:
    """Returns the line that may be shown outside the site."""
    with translation.override(item.user.language):
        return " ".join(item.mail_subject[:300].split()) or str(Kind(item.kind).label)


def _mail(notification: Notification, preferences: Preferences, subject: str) -> mail.EmailMessage:
    site = settings.SITE_URL.rstrip("/")
    unsubscribe = site + address("forum:unsubscribe", preferences.pk)
    with translation.override(notification.account.language):
        # By way of the notification, which asks for a log-in first and keeps the place itself out of the mail.
        link = site + address("forum:notification", notification.pk)
        body = _(
            "Hello %(name)s,\n\nSomething is waiting for you:\n%(link)s\n\n"
            "To get fewer of these mails, or none:\n%(unsubscribe)s\n"
        ) % {"name": notification.account.username, "link": link, "unsubscribe": unsubscribe}
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return mail.EmailMessage(subject, body, to=[notification.account.email], headers=headers)
