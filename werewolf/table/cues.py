"""The sounds that one phone has yet to play or to account for, as times on the server's clock."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from game_core import View
from game_core.rulesets.table import playback
from game_core.rulesets.table.night import DAWN_SECONDS
from game_core.rulesets.table.settings import stage_ends
from game_core.state import State
from werewolf.table.models import Table

# Every sound is sent this long before it plays. Sent when drawn, a mask could be told from a noise of nightfall.
NOTICE = timedelta(seconds=4)
# By then a phone has played a sound, or never will.
OVER_AFTER = timedelta(seconds=1)
YAWN_AFTER_SECONDS = 0.5
LONG_AGO = datetime.fromtimestamp(0, UTC)


class Sound(NamedTuple):
    id: str  # stays the same when an outage moves the time
    name: str
    at: datetime
    cue: playback.CueKey | None = None  # None for the yawn
    was_sent: bool = False

    def is_due(self, now: datetime, *, can_play: bool) -> bool:
        """Whether to send this now. One that was sent but never accounted for goes again, so that the phone answers."""
        if self.was_sent and self.at + OVER_AFTER < now:
            return True
        return can_play and (self.was_sent or now < self.at) and self.at <= now + NOTICE


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def sound_id(table: Table, *parts: object) -> str:
    """Return an id that tells nothing. A cue's number would tell when it was drawn, and so its kind."""
    return salted_hmac("table sound", repr((table.id, table.deals, parts)), algorithm="sha256").hexdigest()[:12]


def nightfall_of(state: State, deadline: datetime | None) -> datetime | None:
    """Return the time from which tonight's cues count, or None if this is not a night with sounds."""
    if deadline is None or state.ended or not state.setup.options["sounds"]:
        return None
    ends = stage_ends(state.setup)
    ends["dawn"] = ends["hush"] + DAWN_SECONDS
    return deadline - timedelta(seconds=ends[state.step.id]) if state.step.id in ends else None


def open_sounds(table: Table, view: View | None) -> list[Sound]:
    if view is None:
        return []
    nightfall, fates = nightfall_of(view, table.deadline), playback.fates(view)
    tonight = playback.cues_of(view, view.phase.number)
    sounds = []
    for key, cue in playback.cues_of(view).items():
        was_sent = fates.get(key) == playback.SENT
        if key[0] == view.seat and (was_sent or key not in fates):
            at = nightfall + timedelta(seconds=cue.second) if nightfall and key in tonight else LONG_AGO
            sounds.append(Sound(sound_id(table, *key), cue.sound, at, key, was_sent))
    if nightfall:
        at = nightfall + timedelta(seconds=stage_ends(view.setup)["hush"] + YAWN_AFTER_SECONDS)
        sounds.append(Sound(sound_id(table, "yawn", view.phase.number), "yawn", at))
    return sorted(sounds, key=lambda sound: (sound.at, sound.name))
