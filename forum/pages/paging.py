"""Splits threads and lists into pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString

from forum.pages.fragments import filled

PAGE_SIZE = 25
Row = TypeVar("Row")


def number_in(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else default


def page_of(number: int) -> int:
    return max(0, number - 1) // PAGE_SIZE + 1


def pager(query: str, current: int, last: int) -> SafeString:
    """Renders numbered links. `query` is an address up to its "page=", such as "/t/abc/?"."""
    if last < 2:
        return SafeString()
    shown = sorted({1, last, *range(max(1, current - 1), min(last, current + 1) + 1)})
    pages = tuple((page, page > 1 and page - 1 not in shown) for page in shown)
    return filled("forum/thread/pager.html", {"query": query}, pages=pages, current=current, last=last)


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


def list_page_of(request: HttpRequest, rows: QuerySet[Any, Row], size: int = PAGE_SIZE) -> ListPage[Row]:
    page = max(1, number_in(request.GET.get("page"), 1))
    found = list(rows[(page - 1) * size : page * size + 1])
    return ListPage(found[:size], page - 1 or None, page + 1 if len(found) > size else None)
