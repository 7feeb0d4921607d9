"""Serves one phone's socket: its own screen when that changes, its own sounds, and the time."""

import json
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, ParamSpec, TypeVar
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import timezone, translation

from forum.policy import NotAllowed
from werewolf.table import messages, stages
from werewolf.table.context import group_of
from werewolf.table.cues import Sound
from werewolf.table.delivery import hand_out
from werewolf.table.joining import KEY_COOKIE, guest_with_key
from werewolf.table.screens import Screen, screen_of

P = ParamSpec("P")
T = TypeVar("T")
GOING_AWAY = 1001  # the code with which a browser closes the socket of a page that is left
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
        self.is_ready: bool | None = None
        self.sounds_sent: set[tuple[str, datetime]] = set()
        self.recent: deque[float] = deque(maxlen=MOST_MESSAGES)
        guest = await self._run(guest_with_key, self.table_id, scope["cookies"].get(KEY_COOKIE, ""))
        await self.accept()
        if guest is None:
            await self._send_gone()
            return
        self.guest_id = guest.id
        await self.channel_layer.group_add(group_of(self.table_id), self.channel_name)
        await self._show()

    async def disconnect(self, code: int) -> None:
        # A phone whose line merely broke stays in the draw for a moment. If it does not return, its trace is moved.
        if self.guest_id and code == GOING_AWAY:
            await self._run(stages.note_page_closed, self.guest_id, self.channel_name)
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
        match None if is_flood else messages.read(text_data):
            case messages.Ping() as ping:
                await self._pong(ping)
            case messages.Tap() as tap:
                await self._send(await self._run(messages.carry_out, self.table_id, self.guest_id, tap))
            case _:
                await self._close_socket()

    async def _pong(self, ping: messages.Ping) -> None:
        await self._send(messages.pong(ping))
        now = timezone.now()
        is_due = self.screen and self.screen.deadline and self.screen.deadline <= now
        if is_due or ping.is_ready != self.is_ready or now - self.last_heartbeat >= stages.HEARTBEAT:
            await self._heartbeat(is_ready=ping.is_ready)
        await self._send_sounds(can_play=ping.is_ready)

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
            await self._send(messages.screen(self.screen.html))

    async def _send_sounds(self, *, can_play: bool) -> None:
        def is_new(sound: Sound) -> bool:
            return (sound.id, sound.at) not in self.sounds_sent

        now, known = timezone.now(), self.screen.sounds if self.screen else ()
        expected = [sound for sound in known if is_new(sound) and sound.is_due(now, can_play=can_play)]
        if not expected:
            return
        with suppress(NotAllowed):
            for sound in filter(is_new, await self._run(hand_out, self.table_id, self.guest_id, can_play=can_play)):
                expected.append(sound)
                await self._send(messages.sound(sound))
        self.sounds_sent.update((sound.id, sound.at) for sound in expected)

    async def _send_gone(self) -> None:
        await self._send(messages.GONE)
        await self._close_socket()

    async def _close_socket(self) -> None:
        guest_id, self.guest_id, self.screen = self.guest_id, "", None
        await self._run(stages.note_page_closed, guest_id, self.channel_name)
        await self.close()

    async def _send(self, message: messages.Message) -> None:
        await self.send(text_data=json.dumps(message, ensure_ascii=False))

    async def _run(self, action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def in_own_language() -> T:
            with translation.override(self.language):
                return action(*args, **kwargs)

        result: T = await database_sync_to_async(in_own_language)()
        return result
