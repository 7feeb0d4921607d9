"""Hands sounds to phones, logs which ones played, and moves a trace that its phone cannot play."""

from datetime import datetime, timedelta

from django.utils import timezone

from game_core import Record
from game_core.rulesets.table import playback
from game_core.rulesets.table.sounds import move_trace
from werewolf.table.context import TableContext, changing
from werewolf.table.cues import Sound, nightfall_of, open_sounds, sound_id
from werewolf.table.models import Guest

# A phone that has not been heard for this long has missed a heartbeat.
OUT_OF_TOUCH_AFTER = timedelta(seconds=5)
# A trace leaves a silent phone this long before its time, so that it can keep that time on another.
LOOK_AHEAD = timedelta(seconds=7)
# Long enough for a moved trace to reach its phone with the next ping.
LEAST_NOTICE = timedelta(seconds=2.5)


def hand_out(table_id: str, guest_id: str, *, can_play: bool) -> list[Sound]:
    """Return a guest's sounds that are due, logged as sent. Under the table's lock, so none is also moved."""
    with changing(table_id) as context:
        context.only_for, table, now = [], context.table, timezone.now()
        sounds = open_sounds(table, context.view_of(context.guest(guest_id)))
        due = [sound for sound in sounds if sound.is_due(now, can_play=can_play)]
        for sound in due:
            if sound.cue is None:
                table.is_yawn_sent = True
            elif not sound.was_sent:
                context.write([playback.report_fate(sound.cue, playback.SENT)])
    return due


def note_played(context: TableContext, guest: Guest, reported_id: str) -> None:
    # Also after one tab has missed it, since another may have played it.
    _note(context, guest, reported_id, playback.PLAYED, (playback.SENT, playback.MISSED, playback.MOVED))


def note_missed(context: TableContext, guest: Guest, reported_id: str) -> None:
    _note(context, guest, reported_id, playback.MISSED, (playback.SENT,))
    if context.table.deadline:
        move_traces(context, timezone.now())


def _note(context: TableContext, guest: Guest, reported_id: str, fate: str, replaces: tuple[str, ...]) -> None:
    context.only_for = []
    view = context.view_of(guest)
    for key, before in playback.fates(view).items() if view else ():
        if key[0] == guest.seat and before in replaces and sound_id(context.table, *key) == reported_id:
            game = context.write([playback.report_fate(key, fate)])
            context.only_for = None if game.state.ended else []  # Only the ending lists it.


def next_move(context: TableContext, now: datetime) -> list[Record]:
    """Return the records that move one of tonight's traces to a phone that can play it, if any needs that."""
    game = context.game
    nightfall = nightfall_of(game.state, context.table.deadline) if game else None
    if game is None or nightfall is None:
        return []
    players, fates = context.players, playback.fates(game.state)
    ready = [seat for seat in players if players[seat].is_ready(now, within=OUT_OF_TOUCH_AFTER)]
    for key, made in playback.drawn(game.state, game.state.phase.number).items():
        at = nightfall + timedelta(seconds=made.cue.second)
        is_stuck = key not in fates and at <= (now if key[0] in ready else now + LOOK_AHEAD)
        if made.origin is not None and (is_stuck or fates.get(key) == playback.MISSED):
            second = (max(at, now + LEAST_NOTICE) - nightfall).total_seconds()
            if records := move_trace(game, key, ready, second):
                return records
    return []


def move_traces(context: TableContext, now: datetime) -> None:
    """Move every trace that needs it, and wake only the sockets of the phones concerned."""
    context.only_for = []
    while records := next_move(context, now):
        context.write(records)
        context.only_for += [guest for seat, guest in context.players.items() if any(r.is_for(seat) for r in records)]
