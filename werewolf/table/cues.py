"""Tonight's sounds for one phone, as times on the server's clock."""

from datetime import datetime, timedelta
from typing import NamedTuple

from game_core import View
from game_core.rulesets.table.events import Cue
from game_core.rulesets.table.night import DAWN_SECONDS
from game_core.rulesets.table.settings import stage_ends

# Every sound is sent this long before it plays. Sent when drawn, a mask could be told from a noise of nightfall.
NOTICE = timedelta(seconds=4)
YAWN_AFTER_SECONDS = 0.5


class Sound(NamedTuple):
    name: str
    at: datetime


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def sounds_tonight(view: View | None, deadline: datetime | None) -> list[Sound]:
    if view is None or deadline is None or view.ended or not view.setup.options["sounds"]:
        return []
    ends = stage_ends(view.setup)
    ends["dawn"] = ends["hush"] + DAWN_SECONDS
    if view.step.id not in ends:
        return []
    nightfall = deadline - timedelta(seconds=ends[view.step.id])
    seconds = [(cue.second, cue.sound) for cue in view.events(Cue, phase=view.phase.number)]
    seconds.append((ends["hush"] + YAWN_AFTER_SECONDS, "yawn"))
    return [Sound(name, nightfall + timedelta(seconds=second)) for second, name in sorted(seconds)]
