from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter

from werewolf.table.routing import websocket_urlpatterns

application = AuthMiddlewareStack(URLRouter(websocket_urlpatterns))
