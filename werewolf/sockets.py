from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter

from werewolf.table.routing import websocket_urlpatterns

routes: list[Any] = [*websocket_urlpatterns]
application = AuthMiddlewareStack(URLRouter(routes))
