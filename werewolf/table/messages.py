"""The messages between a phone and its table, the same over a socket and by polling."""

import json
from typing import NamedTuple

from django.utils import timezone

from forum.policy import NotAllowed
from werewolf.table.commands import Serial, perform
from werewolf.table.cues import Sound, milliseconds

Message = dict[str, object]
GONE: Message = {"type": "gone"}
LONGEST_MESSAGE = 500


class Ping(NamedTuple):
    sent: float
    is_ready: bool


class Tap(NamedTuple):
    command: str
    serial: Serial | None = None


def read(text: str | None) -> Ping | Tap | None:
    """Return what a phone says, or None for nonsense."""
    try:
        message = json.loads(text) if text and len(text) <= LONGEST_MESSAGE else None
    except ValueError:
        return None
    match message:
        case {"type": "ping", "sent": int() | float() as sent, "ready": bool() as is_ready}:
            return Ping(sent, is_ready)
        case {"type": "do", "command": str() as command, "page": int() as page, "number": int() as number}:
            return Tap(command, Serial(page, number))
        case {"type": "do", "command": str() as command}:
            return Tap(command)
    return None


def pong(ping: Ping) -> Message:
    return {"type": "pong", "sent": ping.sent, "now": timezone.now().timestamp() * 1000}


def screen(html: str) -> Message:
    return {"type": "screen", "html": html}


def sound(sound: Sound) -> Message:
    return {"type": "sound", "id": sound.id, "sound": sound.name, "at": milliseconds(sound.at)}


def carry_out(table_id: str, guest_id: str, tap: Tap) -> Message:
    """Carry out a command, and return the receipt for which the phone waits before it stops sending it."""
    number = tap.serial.number if tap.serial else None
    try:
        perform(table_id, guest_id, tap.command, tap.serial)
    except NotAllowed as refusal:
        return {"type": "refused", "number": number, "text": str(refusal)}
    return {"type": "done", "number": number}
