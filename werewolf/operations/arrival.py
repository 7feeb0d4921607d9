"""Notes when a request came and from where, and refuses one that is too large, before a view sees it."""

from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

ARRIVED_AT = "werewolf.arrived_at"
PICTURE_BYTES = 15 * 1024 * 1024


def _takes_picture(path: str) -> bool:
    return path.startswith(settings.PICTURE_PATHS)


def is_too_large(path: str, size: int) -> bool:
    limit: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return size > limit + (PICTURE_BYTES if _takes_picture(path) else 0)


def client_address(peer: str, forwarded_for: str) -> str:
    """Returns the visitor's address. Our proxies add to the header's end; what stands before, anyone can write."""
    hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
    return _subscriber(hops[-settings.PROXY_COUNT] if 0 < settings.PROXY_COUNT <= len(hops) else peer)


def _subscriber(address: str) -> str:
    """Shortens an IPv6 address to its /64, within which one visitor can take any address, so that rates hold."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False).network_address)


class ArrivalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.arrived_at = request.META.get(ARRIVED_AT) or timezone.now()  # type: ignore[attr-defined]
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and is_too_large(request.path_info, int(length)):
            context = {"is_picture": _takes_picture(request.path_info)}
            return render(request, "operations/too_large.html", context, status=413)
        return self.get_response(request)
