"""Answers a phone that cannot open a socket: one request does what a ping does there, with the same messages."""

import hashlib
from contextlib import suppress

from django.utils import timezone

from forum.policy import NotAllowed
from werewolf.table import messages, stages
from werewolf.table.delivery import hand_out
from werewolf.table.screens import screen_of


def answer_poll(
    table_id: str, guest_id: str, ping: messages.Ping, tap: messages.Tap | None, *, page: str, shown: str
) -> list[messages.Message]:
    """Return the messages for a page. `shown` is the digest of the screen that it has, which is not sent again."""
    came = timezone.now()
    stages.record_heartbeat(table_id, guest_id, can_play_sound=ping.is_ready, socket=f"poll {page!a:.40}")
    receipts = [messages.carry_out(table_id, guest_id, tap)] if tap else []
    screen = screen_of(table_id, guest_id)
    if screen is None:
        return [messages.GONE]
    digest = hashlib.sha256(screen.html.encode()).hexdigest()
    answers = [] if digest == shown else [messages.screen(screen.html) | {"digest": digest}]
    if any(sound.is_due(timezone.now(), can_play=ping.is_ready) for sound in screen.sounds):
        with suppress(NotAllowed):
            answers += map(messages.sound, hand_out(table_id, guest_id, can_play=ping.is_ready))
    return [messages.pong(ping) | {"came": came.timestamp() * 1000}, *answers, *receipts]
