from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

PAGE_SIZE = 25
Row = TypeVar("Row")


def number_in(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else default


def page_of(number: int) -> int:
    return max(0, number - 1) // PAGE_SIZE + 1


def pager(query: str, current: int, last: int) -> SafeString:
    """Numbered links. `query` is an address up to its "page=", such as "/t/abc/?"."""
    if last < 2:
        return SafeString()
    query, links, previous = escape(query), [], 0
    for page in sorted({1, last, *range(max(1, current - 1), min(last, current + 1) + 1)}):
        if page > previous + 1:
            links.append("<span>…</span>")
        here = ' aria-current="page"' if page == current else ""
        links.append(f'<a href="{query}page={page}#posts"{here}>{page}</a>')
        previous = page
    if current < last:
        label = escape(_("Next page"))
        links.append(f'<a href="{query}page={current + 1}#posts" rel="next" aria-label="{label}">›</a>')
    return SafeString("".join(links))


@dataclass
class ListPage(Generic[Row]):
    """One page of a list whose length nobody needs to count."""

    rows: list[Row]
    previous: int | None
    next: int | None

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def list_page_of(request: HttpRequest, rows: QuerySet[Any, Row]) -> ListPage[Row]:
    page = max(1, number_in(request.GET.get("page"), 1))
    found = list(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    return ListPage(found[:PAGE_SIZE], page - 1 or None, page + 1 if len(found) > PAGE_SIZE else None)
