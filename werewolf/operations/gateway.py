"""Joins the site into one ASGI application: static files, pages, the table's sockets and the ticker."""

from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from werewolf.operations import static_files, ticker
from werewolf.operations.arrival import client_address
from werewolf.operations.wsgi_bridge import Scope, WsgiBridge


def site(*, sockets: str) -> Any:
    return static_files.serve_before(Gateway(sockets))


class Gateway:
    def __init__(self, sockets: str) -> None:
        self.pages = WsgiBridge()
        self.sockets = sockets

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            await receive()
            async with ticker.running():
                await send({"type": "lifespan.startup.complete"})
                await receive()
            await send({"type": "lifespan.shutdown.complete"})
            return
        peer, port = scope.get("client") or ("", 0)
        scope = scope | {"client": (client_address(peer, _header(scope, b"x-forwarded-for")), port)}
        if scope["type"] == "http":
            await self.pages(scope, receive, send)
        elif _is_from_our_own_page(scope):
            # Imported on first use: most processes of a forum never hold a socket.
            await import_string(self.sockets)(scope, receive, send)
        else:
            await send({"type": "websocket.close"})


def _header(scope: Scope, wanted: bytes) -> str:
    return ",".join(value.decode("latin-1") for name, value in scope["headers"] if name == wanted)


def _is_from_our_own_page(scope: Scope) -> bool:
    """Checks a socket's origin.

    A browser sends our cookies with any site's socket. ALLOWED_HOSTS cannot tell, as at home it allows all.
    """
    host = _header(scope, b"host")
    return _header(scope, b"origin") in (settings.SITE_URL, f"http://{host}", f"https://{host}")
