"""The whole game as one HTML file that needs nothing else. It is written piece by piece, whatever its length."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.html import format_html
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
        yield format_html('<h2 id="t-{}">{}</h2>', thread.pk, name)
        for html in _posts(thread):
            yield from _with_pictures(_linked_within(html), reader, embedded)
    yield "</div></main></body></html>\n"


def _posts(thread: Thread) -> Iterator[str]:
    titles = {section["first"]: section["title"] for section in thread.sections}
    for first in range(1, thread.post_count + 1, POSTS_AT_ONCE):
        posts = thread.posts.filter(number__gte=first, number__lt=first + POSTS_AT_ONCE).select_related("author")
        rows = [(titles.get(post.number), post) for post in posts.defer("source").order_by("number")]
        yield render_to_string("archive/html_export/posts.html", {"rows": rows})


def _linked_within(html: str) -> str:
    return LINK_TO_POST.sub(r'<a href="#p-\1"', html)


def _with_pictures(html: str, reader: access.Reader, embedded: set[str]) -> Iterator[str]:
    """Embeds each picture once and links to it after that, so that repeating it cannot swell the file."""
    start = 0
    for found in PICTURE.finditer(html):
        yield html[start : found.start()]
        start, (picture_id, description) = found.end(), found.groups()
        if picture_id in embedded:
            yield f'<a href="#i-{picture_id}">🖼️ {description}↑</a>'
            continue
        try:
            address = _data_address(bytes(access.get_picture(reader, picture_id).webp), "image/webp")
        except Http404:
            yield description
        else:
            embedded.add(picture_id)
            yield f'<img class="bb-picture" id="i-{picture_id}" src="{address}" alt="{description}">'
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
