"""The site's name, which every page shows. Each process asks the database for it once a minute at most."""

import time
from contextlib import suppress
from dataclasses import dataclass

from django.db import Error
from django.http import HttpRequest

from werewolf.privacy.models import DEFAULT_NAME, Site

FRESH_SECONDS = 60


@dataclass
class CachedName:
    name: str = DEFAULT_NAME
    until: float = float("-inf")


_remembered = CachedName()


def site(request: HttpRequest) -> dict[str, str]:
    if time.monotonic() >= _remembered.until:
        name = _remembered.name
        with suppress(Error):  # An error page needs a name too.
            name = Site.objects.values_list("name", flat=True).first() or DEFAULT_NAME
        remember_site_name(name)
    return {"site_name": _remembered.name}


def remember_site_name(name: str) -> None:
    _remembered.name, _remembered.until = name, time.monotonic() + FRESH_SECONDS
