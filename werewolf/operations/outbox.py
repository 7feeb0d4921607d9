"""Mail is stored in the sender's transaction and delivered later, so a slow mail server never holds up a game."""

import logging
import smtplib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.utils import timezone

from werewolf.operations.models import Mail

logger = logging.getLogger(__name__)

LONGEST_PAUSE = timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(days=3)
BATCH = 200


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        mails = [
            Mail(
                sender=message.from_email,
                recipients=message.recipients(),
                message=_as_bytes(message),
            )
            for message in email_messages
            if message.recipients()
        ]
        return len(Mail.objects.bulk_create(mails))


def _as_bytes(message: EmailMessage) -> bytes:
    # Left to itself, Django would look this machine's name up in the DNS, in the middle of a game's transaction.
    message.extra_headers.setdefault("Message-ID", make_msgid(domain=urlsplit(settings.SITE_URL).hostname))
    return bytes(message.message().as_bytes(linesep="\r\n"))


def deliver() -> None:
    """Sends what is due. A mail is deleted only once it has gone, so a crash can repeat one but not lose it."""
    if given_up := Mail.objects.filter(attempts__gt=0, created_at__lt=timezone.now() - GIVE_UP_AFTER).delete()[0]:
        logger.error("Gave up on %d mails after three days", given_up)
    due = list(Mail.objects.filter(due_at__lte=timezone.now()).order_by("attempts", "pk")[:BATCH])
    if not due:
        return
    try:
        with _carrier() as carry:
            for mail in due:
                if _claim(mail) and _hand_over(mail, carry):
                    mail.delete()
    except OSError as error:
        logger.warning("Mail cannot go out and will be tried again: %s", error)
        for mail in due:
            if mail.pk:
                _claim(mail)


def _claim(mail: Mail) -> bool:
    """Books the next attempt before making this one. Of two workers, only one succeeds."""
    pause = min(timedelta(minutes=2 ** min(mail.attempts, 10)), LONGEST_PAUSE)
    unclaimed = Mail.objects.filter(pk=mail.pk, attempts=mail.attempts)
    return bool(unclaimed.update(attempts=mail.attempts + 1, due_at=timezone.now() + pause))


def _hand_over(mail: Mail, carry: Callable[[Mail], None]) -> bool:
    """Whether we are done with this mail. Its address is not logged: who gets mail at night is a secret."""
    try:
        carry(mail)
    except smtplib.SMTPRecipientsRefused as refusal:
        code = min(code for code, _ in refusal.recipients.values())
        logger.warning("The mail server refused a recipient with code %d", code)
        return code >= 500
    except smtplib.SMTPDataError as refusal:
        logger.warning("The mail server refused a mail with code %d", refusal.smtp_code)
        return False
    except ValueError:
        logger.warning("Dropped a mail to an address that cannot be written in SMTP")
    return True


@contextmanager
def _carrier() -> Iterator[Callable[[Mail], None]]:
    if not settings.SMTP_SERVER:
        yield _write_file
        return
    backend = smtp.EmailBackend(**settings.SMTP_SERVER)

    def send(mail: Mail) -> None:
        assert backend.connection
        recipients = [sanitize_address(address, "utf-8") for address in mail.recipients]
        backend.connection.sendmail(sanitize_address(mail.sender, "utf-8"), recipients, bytes(mail.message))

    try:
        backend.open()
        yield send
    finally:
        with suppress(OSError):
            backend.close()


def _write_file(mail: Mail) -> None:
    folder = settings.DATA_DIR / "mail"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{mail.created_at:%Y%m%d-%H%M%S}-{mail.pk}.eml").write_bytes(mail.message)
