"""Parts of pages that are rendered once for each set of facts.

A fragment sees nothing but its facts, and is remembered under those very facts. So it cannot be stale, and it cannot
show a reader anything that was not handed to it for him. Nothing ever has to be invalidated.
"""

import secrets
from collections.abc import Hashable
from datetime import datetime, tzinfo
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString

MOST_KEPT = 600
PLAIN = (str, int, bool, type(None), datetime)
TOKEN_PLACE = secrets.token_hex(16)  # Stands for the CSRF token, which differs from page to page.


def fragment(template: str, csrf_token: object = "", **facts: Hashable) -> SafeString:
    """Facts are plain values and (named) tuples of them. A lazy token is worked out only if the fragment has a form."""
    html = _rendered(template, translation.get_language(), timezone.get_current_timezone(), **facts)
    return SafeString(html.replace(TOKEN_PLACE, str(csrf_token))) if TOKEN_PLACE in html else html


@lru_cache(maxsize=MOST_KEPT)
def _rendered(template: str, language: str, zone: tzinfo, /, **facts: Hashable) -> SafeString:
    _check_plain(tuple(facts.values()))
    return SafeString(render_to_string(template, facts | {"csrf_token": TOKEN_PLACE}))


def _check_plain(fact: object) -> None:
    """A model, for one, stays equal to itself whatever happens to its fields."""
    if isinstance(fact, tuple):
        for part in fact:
            _check_plain(part)
    elif type(fact) not in PLAIN:
        raise TypeError(f"A fragment cannot be remembered by a {type(fact).__name__}")
