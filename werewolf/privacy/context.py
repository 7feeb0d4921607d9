"""The site's name, logo and front-page text. Each process asks the database for them once a minute at most."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import Error
from django.http import HttpRequest
from django.utils.safestring import SafeString

from forum import markup
from werewolf.privacy.models import Site

FRESH_SECONDS = 60


@dataclass
class CachedSite:
    variables: dict[str, str] = field(default_factory=dict)
    until: float = float("-inf")


_remembered = CachedSite()


def site(request: HttpRequest) -> dict[str, str]:
    if time.monotonic() >= _remembered.until:
        _remembered.until = time.monotonic() + FRESH_SECONDS
        with suppress(Error):  # An error page needs a name too.
            remember_site(Site.current())
        if not _remembered.variables:
            remember_site(Site())
    return _remembered.variables


def remember_site(current: Site) -> None:
    welcome = SafeString(markup.render(markup.parse(current.welcome)))
    _remembered.variables = {"site_name": current.name, "site_logo": current.logo_id or "", "site_welcome": welcome}
    _remembered.until = time.monotonic() + FRESH_SECONDS


def remember_site_name(name: str) -> None:
    remember_site(Site(name=name))
