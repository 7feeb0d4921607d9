"""Sends a large file piece by piece, as often as the visitor's rate allows."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.http import content_disposition_header

from forum import rates
from forum.policy import NotAllowed


def streamed(request: HttpRequest, pieces: Iterator[str], name: str, kind: str) -> HttpResponseBase:
    try:
        if request.user.is_authenticated:
            rates.spend(request.user, "export")
        else:
            rates.spend_as_guest(request.META.get("REMOTE_ADDR", ""), "export")
    except NotAllowed as refusal:
        return render(request, "archive/too_many_downloads.html", {"refusal": refusal}, status=429)
    pieces = _localised(pieces, translation.get_language(), timezone.get_current_timezone_name())
    # Under ASGI Django would gather a plain iterator whole before it sent a byte.
    content = _awaited(pieces) if isinstance(request, ASGIRequest) else pieces
    return StreamingHttpResponse(content, headers=as_file(name, kind))


def as_file(name: str, kind: str) -> dict[str, str]:
    disposition = str(content_disposition_header(as_attachment=True, filename=name))
    return {"Content-Type": f"{kind}; charset=utf-8", "Content-Disposition": disposition}


def _localised(pieces: Iterator[str], language: str | None, zone: str) -> Iterator[str]:
    """Yields a stream's pieces in the reader's language and zone, which no longer hold once the view has returned."""
    while True:
        with translation.override(language), timezone.override(zone):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


async def _awaited(pieces: Iterator[str]) -> AsyncIterator[str]:
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece
