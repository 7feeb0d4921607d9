"""Joins the site into one ASGI application: static files, pages, the table's sockets and the ticker."""

import sys
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from werewolf.operations import environment, static_files, ticker, uptime
from werewolf.operations.arrival import client_address
from werewolf.operations.wsgi_bridge import Scope, WsgiBridge

# After each query an answer waits this long for the interpreter, if another thread is computing. The default is 0.005.
SWITCH_SECONDS = 0.001


def site(*, sockets: str) -> Any:
    return static_files.serve_before(Gateway(sockets))


class Gateway:
    def __init__(self, sockets: str) -> None:
        self.pages = WsgiBridge()
        self.sockets = sockets
        # Django checks a form's origin against `Host`, where a proxy may put its own name for us, or drop the port.
        address = environment.site_address() if settings.PROXY_COUNT else None
        self.host = address.netloc.encode() if address else b""

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            await receive()
            sys.setswitchinterval(SWITCH_SECONDS)
            async with uptime.reporter.running(), ticker.running():
                await send({"type": "lifespan.startup.complete"})
                await receive()
            await send({"type": "lifespan.shutdown.complete"})
            return
        peer, port = scope.get("client") or ("", 0)
        scope = scope | {"client": (client_address(peer, _header(scope, b"x-forwarded-for")), port)}
        if self.host:
            scope["headers"] = [(b"host", self.host), *(each for each in scope["headers"] if each[0] != b"host")]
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
