"""Writes a Discord message in which all that a user typed stays text."""

import re
from collections.abc import Iterable
from datetime import datetime

from django.conf import settings

from forum.times import with_times

LONGEST = 2000
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
TIME_MARK = re.compile(r"\0(\d+)\0")


def message(title: str, lines: Iterable[str], path: str) -> str:
    """A title, plain lines and a link. What does not fit is left to the link."""
    head, link = f"**{_escaped(title)}**", f"<{settings.SITE_URL.rstrip('/')}{path}>"
    body = "\n".join(map(_line, lines))
    room = LONGEST - _length(f"{head}\n …\n{link}")
    if _length(body) > room:
        fitting = body.encode("utf-16-le")[: 2 * room].decode("utf-16-le", "ignore")
        body = re.sub(r"\s*\S*$", "", fitting, count=1) + " …"  # At a space, so that no escape is halved.
    return f"{head}\n{body}\n{link}"


def _line(text: str) -> str:
    """Escapes a line, and has Discord show its stored times in each reader's zone."""
    marked = with_times(text.replace("\0", ""), _mark)
    return TIME_MARK.sub(r"<t:\1:F>", _escaped(marked))


def _mark(moment: datetime) -> str:
    return f"\0{max(0, int(moment.timestamp()))}\0"


def _escaped(text: str) -> str:
    return PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
