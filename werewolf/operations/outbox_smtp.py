"""Connects to the mail server, and reads its refusals."""

import ipaddress
import re
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend

STATUS = re.compile(rb"[45]\.\d{1,3}\.\d{1,3}\b")
# RFC 3463 and 7505: no such mailbox or domain, a malformed address, moved, a domain without mail, a closed mailbox.
BAD_ADDRESS = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}
# For a server that gives no such status.
NO_SUCH_USER = re.compile(rb"unknown|no such|does not exist|unroute?able", re.IGNORECASE)
ABOUT_US = re.compile(rb"relay|auth|helo|ehlo|sender|host|client", re.IGNORECASE)


@contextmanager
def connected() -> Iterator[EmailBackend]:
    """Opens the connection for Django's backend, which would greet under a container's name and log in in ASCII."""
    server = settings.SMTP_SERVER
    assert server is not None
    place = server["host"], server["port"], _own_name()
    connection = (
        smtplib.SMTP_SSL(*place, timeout=server["timeout"], context=ssl.create_default_context())
        if server["use_ssl"]
        else smtplib.SMTP(*place, timeout=server["timeout"])
    )
    try:
        if server["use_tls"]:
            connection.starttls(context=ssl.create_default_context())
        if server["username"] and server["password"]:
            _log_in(connection, server["username"], server["password"])
        backend = EmailBackend()
        backend.connection = connection
        yield backend
    finally:
        with suppress(OSError):
            connection.quit()
        connection.close()


def status_in(reply: bytes | str) -> str:
    """Returns a reply's enhanced status, such as "5.7.1", or nothing. The rest of a reply can name a recipient."""
    found = STATUS.match(reply if isinstance(reply, bytes) else reply.encode())
    return found[0].decode() if found else ""


def is_bad_address(code: int, reply: bytes) -> bool:
    """Says whether a refusal is about the recipient for good. A server also refuses a wrong set-up at this point."""
    if status := status_in(reply):
        return code >= 500 and status in BAD_ADDRESS
    words = re.sub(rb"\S+@\S+", b"", reply)
    return code in (550, 551, 553) and bool(NO_SUCH_USER.search(words)) and not ABOUT_US.search(words)


def _own_name() -> str:
    host = urlsplit(settings.SITE_URL).hostname or "localhost"
    try:
        return f"[IPv6:{host}]" if ipaddress.ip_address(host).version == 6 else f"[{host}]"
    except ValueError:
        return host.encode("idna").decode()


def _log_in(connection: smtplib.SMTP, user: str, password: str) -> None:
    """Logs in with UTF-8, as RFC 4616 asks."""
    if (user + password).isascii():
        connection.login(user, password)
        return
    connection.ehlo_or_helo_if_needed()
    if "PLAIN" in connection.esmtp_features.get("auth", "").upper().split():
        mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
    else:
        mechanism, answers = "LOGIN", [user, password]
    code, reply = connection.docmd("AUTH", mechanism)
    for answer in answers:
        if code == 334:
            code, reply = connection.docmd(b64encode(answer.encode()).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)
