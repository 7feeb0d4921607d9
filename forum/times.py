"""Times inside the site's own stored texts, which each reader sees in their own zone."""

import re
from collections.abc import Callable
from datetime import datetime

from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

_STORED = re.compile(r"(\d{4}-\d\d-\d\d \d\d:\d\d) \(UTC([+-]\d\d:\d\d)\)")


def stored_time(moment: datetime) -> str:
    """Writes a time, in its own zone, so that both a person and `with_local_times` can read it."""
    text = moment.isoformat(" ", "minutes")
    return f"{text[:16]} (UTC{text[16:]})"


def local_time(moment: datetime) -> str:
    """Writes a time out with its date, in the reader's zone and language."""
    local = timezone.localtime(moment)
    # Translators: a Django date format.
    return date_format(local, _("l j E, H:i")) + f" ({local:%Z})"


def with_local_times(text: str, language: str = "") -> str:
    """Replaces each stored time by the reader's own. It adds no markup, so the text may be plain or HTML."""
    if "(UTC" not in text:
        return text
    with translation.override(language or translation.get_language()):
        return with_times(text, local_time)


def with_times(text: str, write: Callable[[datetime], str]) -> str:
    """Replaces each stored time by what `write` makes of it."""

    def written(found: re.Match[str]) -> str:
        try:
            return write(datetime.fromisoformat(found[1] + found[2]))
        except (ValueError, OverflowError):  # Typed by a person, and no real time.
            return found[0]

    return _STORED.sub(written, text)
