"""Serves one phone's socket: its own screen when that changes, its own sounds, and the time."""

import json
import time
from collections import deque
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import timezone, translation

from forum.policy import NotAllowed
from werewolf.table import stages
from werewolf.table.commands import perform
from werewolf.table.context import group_of
from werewolf.table.cues import NOTICE, Sound, milliseconds
from werewolf.table.joining import KEY_COOKIE, guest_with_key
from werewolf.table.screens import Screen, screen_of

P = ParamSpec("P")
T = TypeVar("T")
LONGEST_MESSAGE = 500
# Far above any thumb: a socket that keeps this up for ten seconds is closed, and its page connects again.
MOST_MESSAGES, WITHIN_SECONDS = 150, 10


class PhoneConsumer(AsyncWebsocketConsumer):
    guest_id = ""

    async def connect(self) -> None:
        scope: dict[str, Any] = dict(self.scope)
        self.table_id: str = scope["url_route"]["kwargs"]["table_id"]
        language = parse_qs(scope["query_string"].decode("latin-1")).get("language", [""])[0]
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.screen: Screen | None = None
        self.status: stages.PhoneStatus | None = None
        self.sounds_sent: set[Sound] = set()
        self.recent: deque[float] = deque(maxlen=MOST_MESSAGES)
        guest = await self._run(guest_with_key, self.table_id, scope["cookies"].get(KEY_COOKIE, ""))
        await self.accept()
        if guest is None:
            await self._send_gone()
            return
        self.guest_id = guest.id
        await self.channel_layer.group_add(group_of(self.table_id), self.channel_name)
        await self._heartbeat(is_ready=False)

    async def disconnect(self, code: int) -> None:
        if self.guest_id:
            await self._run(stages.mark_disconnected, self.guest_id, self.channel_name)
        await self.channel_layer.group_discard(group_of(self.table_id), self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Handle a phone's message at once.

        Channels would first wait for the database's thread, and a ping that waits sets a phone's clock wrong.
        """
        if message["type"] == "websocket.receive":
            await self.receive(message.get("text"))
        else:
            await super().dispatch(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.guest_id:
            return
        self.recent.append(time.monotonic())
        is_flood = len(self.recent) == MOST_MESSAGES and self.recent[-1] - self.recent[0] < WITHIN_SECONDS
        match None if is_flood else _parsed(text_data):
            case {"type": "ping", "sent": int() | float() as sent, "ready": bool() as is_ready}:
                await self._pong(sent, is_ready)
            case {"type": "do", "command": str() as command}:
                try:
                    await self._run(perform, self.table_id, self.guest_id, command)
                except NotAllowed as refusal:
                    await self._send(type="refused", text=str(refusal))
            case _:
                await self._close_socket()

    async def _pong(self, sent: float, is_ready: bool) -> None:
        now = timezone.now()
        await self._send(type="pong", sent=sent, now=now.timestamp() * 1000)
        is_due = self.screen and self.screen.deadline and self.screen.deadline <= now
        if is_due or is_ready != self.is_ready or now - self.last_heartbeat >= stages.HEARTBEAT:
            await self._heartbeat(is_ready=is_ready)
        await self._send_sounds()

    async def _heartbeat(self, *, is_ready: bool) -> None:
        self.is_ready, self.last_heartbeat = is_ready, timezone.now()
        status = await self._run(
            stages.record_heartbeat, self.table_id, self.guest_id, can_play_sound=is_ready, socket=self.channel_name
        )
        if status is None or status != self.status:
            self.status = status
            await self._show()

    async def table_changed(self, message: dict[str, Any]) -> None:
        if self.guest_id and (message["only_for"] is None or self.guest_id in message["only_for"]):
            await self._show()

    async def _show(self) -> None:
        """Send the screen if it has changed.

        An unchanged screen is not sent, or its arrival would tell that something hidden had happened.
        """
        before, self.screen = self.screen, await self._run(screen_of, self.table_id, self.guest_id)
        if self.screen is None:
            await self._send_gone()
        elif before is None or before.html != self.screen.html:
            await self._send(type="screen", html=self.screen.html)

    async def _send_sounds(self) -> None:
        now = timezone.now()
        for sound in self.screen.sounds if self.screen else ():
            if now < sound.at <= now + NOTICE and sound not in self.sounds_sent:
                self.sounds_sent.add(sound)
                await self._send(type="sound", sound=sound.name, at=milliseconds(sound.at))

    async def _send_gone(self) -> None:
        await self._send(type="gone")
        await self._close_socket()

    async def _close_socket(self) -> None:
        guest_id, self.guest_id, self.screen = self.guest_id, "", None
        await self._run(stages.mark_disconnected, guest_id, self.channel_name)
        await self.close()

    async def _send(self, **message: object) -> None:
        await self.send(text_data=json.dumps(message, ensure_ascii=False))

    async def _run(self, action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def in_own_language() -> T:
            with translation.override(self.language):
                return action(*args, **kwargs)

        result: T = await database_sync_to_async(in_own_language)()
        return result


def _parsed(text: str | None) -> object:
    try:
        return json.loads(text) if text and len(text) <= LONGEST_MESSAGE else None
    except ValueError:
        return None
