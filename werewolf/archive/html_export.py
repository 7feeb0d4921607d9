"""The whole game as one HTML file that needs nothing else. It is written piece by piece, whatever its length."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from html import unescape
from itertools import islice
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from forum import access
from forum.models import Thread
from game_core import LEADER
from werewolf.archive.finished import FinishedGame
from werewolf.archive.replay import opened_rooms, replay_of

POSTS_AT_ONCE = 50
STYLESHEETS = ("theme/theme.css", "theme/components.css", "forum/markup.css", "archive/archive.css")
PICTURE = re.compile(r'<img class="bb-picture" src="/pictures/(\w+)/" alt="([^"]*)"[^>]*>')
LINK_TO_POST = re.compile(r'<a href="/p/(\w+)/"')


def html_export_of(context: FinishedGame, reader: access.Reader) -> Iterator[str]:
    threads = [(_("The game thread"), context.game_thread), *opened_rooms(context, reader)]
    variables = replay_of(context, LEADER) | {"style": _style(), "threads": threads, "in_export": True}
    yield _linked_within(render_to_string("archive/html_export/front.html", variables))
    embedded: set[str] = set()
    for name, thread in threads:
        yield render_to_string("archive/html_export/heading.html", {"thread": thread, "name": name})
        for html in _posts(thread):
            yield from _with_pictures(_linked_within(html), reader, embedded)
    yield render_to_string("archive/html_export/back.html")


def _posts(thread: Thread) -> Iterator[str]:
    titles = {section["first"]: section["title"] for section in thread.sections}
    posts = thread.posts.select_related("author").defer("source").order_by("number").iterator(POSTS_AT_ONCE)
    while rows := [(titles.get(post.number), post) for post in islice(posts, POSTS_AT_ONCE)]:
        yield render_to_string("archive/html_export/posts.html", {"rows": rows})


def _linked_within(html: str) -> str:
    return LINK_TO_POST.sub(r'<a href="#p-\1"', html)


def _with_pictures(html: str, reader: access.Reader, embedded: set[str]) -> Iterator[str]:
    """Embeds each picture once and links to it after that, so that repeating it cannot swell the file."""
    start = 0
    for found in PICTURE.finditer(html):
        yield html[start : found.start()]
        start, (picture_id, description) = found.end(), found.groups()
        picture = {"id": picture_id, "description": unescape(description), "is_embedded": picture_id in embedded}
        if picture_id not in embedded:
            with suppress(Http404):
                picture["address"] = _data_address(bytes(access.get_picture(reader, picture_id).webp), "image/webp")
                embedded.add(picture_id)
        yield render_to_string("archive/html_export/picture.html", picture)
    yield html[start:]


@cache
def _style() -> str:
    return "\n".join(_stylesheet(Path(str(finders.find(name)))) for name in STYLESHEETS)


def _stylesheet(path: Path) -> str:
    def embed(found: re.Match[str]) -> str:
        kind = mimetypes.guess_type(found[1])[0] or "application/octet-stream"
        return f'url("{_data_address((path.parent / found[1]).read_bytes(), kind)}")'

    return re.sub(r'url\("([\w./-]+)"\)', embed, path.read_text(encoding="utf-8"))


def _data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
