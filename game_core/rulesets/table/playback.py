"""Logs and reads what became of each cue. A cue of which nothing is logged, as in a script, counts as played."""

from game_core.records import Record
from game_core.rulesets.table.events import Cue, CueFate, SoundMade
from game_core.state import State

SENT, PLAYED, MISSED, MOVED = "sent", "played", "missed", "moved"
CueKey = tuple[int, int]  # the seat, and how many cues it had before this one


def cues_of(state: State, phase: int | None = None) -> dict[CueKey, Cue]:
    counts: dict[int, int] = {}
    cues = {}
    for entry in state.entries:
        if isinstance(cue := entry.event, Cue):
            counts[cue.seat] = number = counts.get(cue.seat, -1) + 1
            if phase in (None, entry.phase) and not entry.retracted:
                cues[cue.seat, number] = cue
    return cues


def drawn(state: State, phase: int) -> dict[CueKey, SoundMade]:
    """Return a night's cues with their causes, for a state that holds those."""
    return dict(zip(cues_of(state, phase), state.events(SoundMade, phase=phase), strict=True))


def fates(state: State) -> dict[CueKey, str]:
    return {(each.seat, each.number): each.fate for each in state.events(CueFate)}


def sounded(state: State, phase: int) -> dict[CueKey, SoundMade]:
    """Return a night's sounds in the order of their times, without those known not to have played."""
    known = fates(state)
    in_order = sorted(drawn(state, phase).items(), key=lambda item: item[1].cue.second)
    return {key: made for key, made in in_order if known.get(key) not in (MISSED, MOVED)}


def report_fate(key: CueKey, fate: str) -> Record:
    return Record(CueFate(*key, fate), (key[0],))


def drop_unsent(state: State) -> list[Record]:
    """Return the records that give up on this night's cues that no phone was sent."""
    known = fates(state)
    return [report_fate(key, MISSED) for key in cues_of(state, state.phase.number) if key not in known]
