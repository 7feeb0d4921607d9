"""Renders parts of pages once for each set of facts, and keeps the result.

A fragment sees nothing but its facts, and is remembered under those very facts. So it cannot be stale, and it cannot
show a reader anything that was not handed to it for him. Nothing ever has to be invalidated.
"""

import secrets
from collections.abc import Hashable, Mapping
from datetime import datetime, tzinfo
from functools import lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString

MOST_KEPT = 600
PLAIN = (str, int, bool, type(None), datetime)
TOKEN_PLACE = secrets.token_hex(16)  # Stands for the CSRF token, which differs from page to page.
BLANK = secrets.token_hex(16)  # Stands on both sides of the name of a value that is filled in later.


def fragment(template: str, csrf_token: object = "", **facts: Hashable) -> SafeString:
    """Renders a template from plain values and (named) tuples of them. A lazy token is read only if it has a form."""
    html = _rendered(template, translation.get_language(), timezone.get_current_timezone(), **facts)
    return SafeString(html.replace(TOKEN_PLACE, str(csrf_token))) if TOKEN_PLACE in html else html


def filled(template: str, values: Mapping[str, str], /, **facts: Hashable) -> SafeString:
    """Renders a template once with blanks for `values`, and fills these in, escaped, on each call.

    It suits what a page repeats, such as a post: no value is kept, so all posts of a kind share one entry. The template
    can show a value, put it in an address or test whether it is empty. For anything else it needs a fact.
    Nothing is kept per time zone, so pass a time as a value, already formatted.
    """
    names = tuple([name for name, value in values.items() if value])
    texts, blanks = _with_blanks(template, translation.get_language(), names, **facts)
    safe = {name: value if isinstance(value, SafeString) else escape(value) for name, value in values.items() if value}
    parts = [texts[0]]
    for name, text in zip(blanks, texts[1:], strict=True):
        parts += (safe[name], text)
    return SafeString("".join(parts))


@lru_cache(maxsize=MOST_KEPT)
def _with_blanks(
    template: str, language: str, names: tuple[str, ...], /, **facts: Hashable
) -> tuple[list[str], list[str]]:
    """Returns the rendered texts between the blanks, and the name in each blank."""
    _check_plain(tuple(facts.values()))
    html = render_to_string(template, facts | {name: f"{BLANK}{name}{BLANK}" for name in names})
    pieces = html.strip().split(BLANK)
    return pieces[::2], pieces[1::2]


@lru_cache(maxsize=MOST_KEPT)
def _rendered(template: str, language: str, zone: tzinfo, /, **facts: Hashable) -> SafeString:
    _check_plain(tuple(facts.values()))
    return SafeString(render_to_string(template, facts | {"csrf_token": TOKEN_PLACE}))


def _check_plain(fact: object) -> None:
    """Refuses a fact that can change and still equal itself, as a model does."""
    if isinstance(fact, tuple):
        for part in fact:
            _check_plain(part)
    elif type(fact) not in PLAIN:
        raise TypeError(f"A fragment cannot be remembered by a {type(fact).__name__}")
