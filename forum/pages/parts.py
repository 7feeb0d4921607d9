"""Prepares the small parts that pages repeat: addresses, icons, avatars and times."""

from datetime import datetime
from functools import cache, lru_cache
from zlib import crc32

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.dates import MONTHS_3
from django.utils.safestring import SafeString

from forum.models import Persona
from forum.pages.fragments import filled

BLANK = "BLANK"
AVATAR_TINTS = 8


@cache
def _route(name: str) -> str:
    return reverse(name, args=[BLANK])


def address(route: str, identifier: str) -> str:
    return _route(route).replace(BLANK, identifier)


@cache
def icon(name: str) -> SafeString:
    return filled("forum/parts/icon.html", {"name": name})


def avatar_values(persona: Persona) -> dict[str, str]:
    """Returns the values for `forum/parts/avatar.html`."""
    if persona.avatar_id and persona.has_profile:
        return {"picture_id": persona.avatar_id}
    initial, tint = _initial_and_tint(persona.name)
    return {"initial": initial, "tint": tint}


@lru_cache(maxsize=2048)
def _initial_and_tint(name: str) -> tuple[str, str]:
    """Derives both from the name alone, so that an alias's avatar says nothing of its account."""
    letter = next((char for char in name if char.isalnum()), "?").upper()
    return letter, str(crc32(name.encode()) % AVATAR_TINTS)


class TimeFormatter:
    """Formats moments in the reader's language and time zone."""

    def __init__(self) -> None:
        self.zone = timezone.get_current_timezone()
        self.year = timezone.now().astimezone(self.zone).year
        self.months = _months(translation.get_language())
        self.after_day = "." if translation.get_language() == "de" else ""

    def values(self, moment: datetime) -> dict[str, str]:
        """Returns the values for `forum/parts/time.html`."""
        local = moment.astimezone(self.zone)
        year = "" if local.year == self.year else f" {local.year}"
        text = f"{local.day}{self.after_day} {self.months[local.month]}{year}, {local.hour:02}:{local.minute:02}"
        return {"iso_time": local.isoformat(timespec="seconds"), "local_time": text}


@cache
def _months(language: str) -> dict[int, str]:
    lower_case = language in ("nl", "pl")
    return {month: str(name).lower() if lower_case else str(name).title() for month, name in MONTHS_3.items()}
