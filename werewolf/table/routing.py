from typing import Any, cast

from channels.sessions import CookieMiddleware
from django.urls import path

from werewolf.table.consumer import Phone

phone = CookieMiddleware(Phone.as_asgi())
websocket_urlpatterns = [path("table/<slug:table_id>/socket/", cast(Any, phone), name="socket")]
