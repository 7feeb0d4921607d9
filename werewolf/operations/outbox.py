"""Stores mail in the sender's transaction and delivers it later, so a slow mail server never holds up a game."""

import logging
import smtplib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from email.utils import formatdate, make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from werewolf.operations import outbox_smtp, outbox_trouble
from werewolf.operations.models import Mail

logger = logging.getLogger(__name__)

LONGEST_PAUSE = timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(days=3)
BATCH = 200


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        mails = [Mail(recipients=each.recipients(), parts=_parts(each)) for each in email_messages if each.recipients()]
        return len(Mail.objects.bulk_create(mails))


def _parts(message: EmailMessage) -> dict[str, object]:
    """Returns a mail's fields, not yet encoded: this runs for every player while a closing game is locked."""
    if message.attachments:
        raise ValueError("The outbox does not send attachments.")
    # One id for all attempts lets a mail program drop a repeat.
    own = {"Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname), "Date": formatdate()}
    return {
        "subject": str(message.subject),
        "body": str(message.body),
        "headers": own | message.extra_headers,
        "alternatives": getattr(message, "alternatives", []),
        **{name: getattr(message, name) for name in ("to", "cc", "bcc", "reply_to")},
    }


def deliver() -> None:
    """Sends what is due. A mail is deleted only once it has gone, so a crash can repeat one but not lose it."""
    if given_up := Mail.objects.filter(attempts__gt=0, created_at__lt=timezone.now() - GIVE_UP_AFTER).delete()[0]:
        logger.error("Gave up on %d mails after three days", given_up)
    due = list(Mail.objects.filter(due_at__lte=timezone.now()).order_by("attempts", "pk")[:BATCH])
    if not due:
        return
    try:
        with _transport() as send:
            for mail in due:
                if _claim(mail) and _try_to_send(mail, send):
                    mail.delete()
    except OSError as error:
        outbox_trouble.record(error)
        for mail in due:
            if mail.pk:
                _claim(mail)


def _claim(mail: Mail) -> bool:
    """Books the next attempt before making this one. Of two workers, only one succeeds."""
    pause = min(timedelta(minutes=2 ** min(mail.attempts, 10)), LONGEST_PAUSE)
    unclaimed = Mail.objects.filter(pk=mail.pk, attempts=mail.attempts)
    return bool(unclaimed.update(attempts=mail.attempts + 1, due_at=timezone.now() + pause))


def _try_to_send(mail: Mail, send: Callable[[Mail], object]) -> bool:
    """Sends a mail, and returns whether it can be deleted. No address is logged: who gets mail at night is secret."""
    try:
        send(mail)
    except smtplib.SMTPRecipientsRefused as refusal:
        answers = list(refusal.recipients.values())
        if all(outbox_smtp.is_bad_address(*answer) for answer in answers):
            logger.warning("Dropped a mail to an address that does not exist, with code %d", answers[0][0])
            return True
        if not all(code == 452 or ".2.2" in outbox_smtp.status_in(reply) for code, reply in answers):
            outbox_trouble.record(refusal)  # A full mailbox is no fault of the site's.
        return False
    except smtplib.SMTPDataError as refusal:
        outbox_trouble.record(refusal)
        return False
    except ValueError:
        logger.warning("Dropped a mail with a malformed address or header")
    else:
        outbox_trouble.clear()
    return True


def _message(mail: Mail) -> EmailMessage:
    """Builds the mail from today's sender, so that mending that setting also frees the mail that is waiting."""
    return EmailMultiAlternatives(**mail.parts | {"from_email": settings.DEFAULT_FROM_EMAIL})


@contextmanager
def _transport() -> Iterator[Callable[[Mail], object]]:
    if not settings.SMTP_SERVER:
        yield _write_file
        return
    with outbox_smtp.connected() as backend:
        yield lambda mail: backend.send_messages([_message(mail)])


def _write_file(mail: Mail) -> None:
    folder = settings.DATA_DIR / "mail"
    folder.mkdir(parents=True, exist_ok=True)
    encoded = _message(mail).message().as_bytes()
    (folder / f"{mail.created_at:%Y%m%d-%H%M%S}-{mail.pk}.eml").write_bytes(encoded)
