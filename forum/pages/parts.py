"""Small pieces of HTML that a page repeats, with their look-ups made once per process."""

from datetime import datetime
from functools import cache, lru_cache
from html import escape
from zlib import crc32

from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.dates import MONTHS_3

from forum.models import Persona

BLANK = "BLANK"
AVATAR_TINTS = 8


@cache
def _route(name: str) -> str:
    return reverse(name, args=[BLANK])


def address(route: str, identifier: str) -> str:
    return _route(route).replace(BLANK, identifier)


@cache
def icon(name: str) -> str:
    return f'<svg class="icon" aria-hidden="true"><use href="{static("forum/icons.svg")}#{name}"/></svg>'


def avatar(persona: Persona) -> str:
    if persona.avatar_id and persona.has_profile:
        source = address("forum:picture", persona.avatar_id)
        return f'<img class="avatar" src="{source}" alt="" width="40" height="40" loading="lazy">'
    return _initial(persona.name)


@lru_cache(maxsize=2048)
def _initial(name: str) -> str:
    """Follows from the name alone, so an alias's says nothing of its account."""
    letter = next((char for char in name if char.isalnum()), "?").upper()
    tint = crc32(name.encode()) % AVATAR_TINTS
    return f'<span class="avatar tint-{tint}" aria-hidden="true">{escape(letter)}</span>'


class Clock:
    """Writes moments in the reader's language and zone."""

    def __init__(self) -> None:
        self.zone = timezone.get_current_timezone()
        self.year = timezone.now().astimezone(self.zone).year
        self.months = _months(translation.get_language())
        self.after_day = "." if translation.get_language() == "de" else ""

    def __call__(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        year = "" if local.year == self.year else f" {local.year}"
        text = f"{local.day}{self.after_day} {self.months[local.month]}{year}, {local.hour:02}:{local.minute:02}"
        return f'<time datetime="{local.isoformat(timespec="seconds")}">{text}</time>'


@cache
def _months(language: str) -> dict[int, str]:
    lower_case = language in ("nl", "pl")
    return {month: str(name).lower() if lower_case else str(name).title() for month, name in MONTHS_3.items()}
