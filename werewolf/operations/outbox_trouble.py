"""Remembers why mail fails, for the administrator. He may be playing, so it says nothing of whom, when or how much."""

import logging
import smtplib
import ssl

from django.core.cache import cache
from django.utils.translation import gettext_lazy as _

from werewolf.operations.outbox_smtp import status_in

logger = logging.getLogger(__name__)

KEY = "mail-trouble"
KEPT_SECONDS = 3 * 24 * 3600
CAUSES = {
    "connection": _("The mail server cannot be reached."),
    "encryption": _("The encrypted connection to the mail server failed."),
    "log-in": _("The mail server refuses the site's name and password."),
    "refusal": _("The mail server refuses the site's mail."),
}


def record(error: OSError) -> None:
    cause, code = "connection", ""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*min(error.recipients.values()))
    if isinstance(error, smtplib.SMTPResponseException):
        cause = "log-in" if isinstance(error, smtplib.SMTPAuthenticationError) else "refusal"
        code = f"{error.smtp_code} {status_in(error.smtp_error)}".strip()
    elif isinstance(error, ssl.SSLError):
        cause = "encryption"
    elif isinstance(error, smtplib.SMTPNotSupportedError):
        cause = "refusal"
    logger.warning("Mail cannot go out and will be tried again: %s, %s", cause, code or error)
    cache.set(KEY, (cause, code), KEPT_SECONDS)


def clear() -> None:
    cache.delete(KEY)


def current() -> str:
    cause, code = cache.get(KEY, ("", ""))
    return f"{CAUSES[cause]} ({code})" if code else str(CAUSES.get(cause, ""))
