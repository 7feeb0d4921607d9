from typing import Any, cast

from channels.sessions import CookieMiddleware
from django.urls import path

from werewolf.table.consumer import PhoneConsumer

phone = CookieMiddleware(PhoneConsumer.as_asgi())
websocket_urlpatterns = [path("table/<slug:table_id>/socket/", cast(Any, phone), name="socket")]
