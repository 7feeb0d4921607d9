"""Posts to another service over HTTPS. It follows no redirect, and the caller has checked the address."""

import http.client
import math
from collections.abc import Mapping
from contextlib import closing
from datetime import timedelta
from email.message import Message
from typing import NamedTuple
from urllib.parse import urlsplit

TIMEOUT_SECONDS = 5.0
LONGEST_BODY = 16_384
LONGEST_PAUSE = timedelta(minutes=15)
LONGEST_ASKED_PAUSE = timedelta(days=1)
NO_ANSWER = 0


class Answer(NamedTuple):
    status: int  # `NO_ANSWER` if the service could not be reached, or hung.
    headers: Message
    body: bytes

    @property
    def is_taken(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_worth_repeating(self) -> bool:
        return self.status in (NO_ANSWER, 408, 429) or self.status >= 500


def post(address: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    url = urlsplit(address)
    try:
        with closing(http.client.HTTPSConnection(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", url.path + (url.query and f"?{url.query}"), body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read(LONGEST_BODY))
    except (OSError, http.client.HTTPException):
        return Answer(NO_ANSWER, Message(), b"")


def pause_after(attempts: int) -> timedelta:
    """How long to wait after one more than so many failed attempts: half a minute, and then twice as long each time."""
    return min(timedelta(seconds=30 * 2 ** min(attempts, 10)), LONGEST_PAUSE)


def asked_pause(seconds: object) -> timedelta:
    """Reads a service's number of seconds. Anything else asks for no pause."""
    try:
        number = float(str(seconds))
    except ValueError:
        return timedelta()
    return timedelta(seconds=0 if math.isnan(number) else min(max(number, 0), LONGEST_ASKED_PAUSE.total_seconds()))
