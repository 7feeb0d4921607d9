"""Opens and closes a game's stages. Deadlines are stored, and a phone's heartbeat closes the stage that is due."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core import Lots, answer, cancel, close_step, deal, view
from game_core.rulesets.table.playback import drop_unsent
from game_core.rulesets.table.room import report_phones
from game_core.rulesets.table.settings import stage_ends
from game_core.simulation import bot_choices
from werewolf.table import delivery, lobby
from werewolf.table.context import TableContext, changing
from werewolf.table.models import Guest, Table

HEARTBEAT = timedelta(seconds=3)
# With no heartbeat for this long the server or the network was down, and nobody could have tapped.
OUTAGE = timedelta(seconds=7)
# After an outage the first phone back leaves the others this long to follow.
TIME_TO_RETURN = timedelta(seconds=5)
STRETCH = timedelta(minutes=1)
LONGEST_TALK = timedelta(hours=1)
HOSTS_STAGES = ("dusk", "talk")


def start(context: TableContext, host: Guest) -> None:
    if context.game:
        if context.game.state.step.serial == 1 and not context.game.state.ended:
            return  # a double tap
        raise NotAllowed(_("The game has already started."))
    if start_problem := lobby.start_problem(context):
        raise NotAllowed(start_problem)
    context.write(deal(lobby.planned_setup(context), secrets.token_hex(32)))
    for seat, guest in enumerate(context.circle):
        guest.seat = seat
    context.table.deals += 1
    _open_stage(context, timezone.now())


def _open_stage(context: TableContext, began: datetime) -> None:
    assert context.game is not None
    state = context.game.state
    context.table.moment += 1
    context.table.is_rearranging = False
    context.table.is_yawn_sent &= state.step.id in ("hush", "dawn")
    context.table.deadline = None if state.ended else began + timedelta(seconds=state.step.seconds or 0)
    for guest in context.guests:
        guest.taps = {}
    if state.step.id == "talk":
        _let_bots_play(context)


def _close_stage(context: TableContext, now: datetime) -> None:
    state, deadline = context.running_game.state, context.table.deadline
    # Bots choose last, so that bot wolves follow a human one. They speak first, so that he can read it.
    if state.step.id != "talk":
        _let_bots_play(context)
    if state.step.id in ("dusk", "pack", "witch", "hush"):
        # As the phones were at the deadline, so that a late close does not count against them.
        ended = min(now, deadline or now)
        context.write(report_phones(seat for seat, guest in context.players.items() if guest.is_ready(ended)))
    if state.step.id == "dawn":
        context.write(drop_unsent(state))
    context.write(close_step(context.running_game))
    # The night's sounds are timed from its stages, so those follow each other exactly, however late this runs.
    _open_stage(context, deadline if deadline and state.step.id in stage_ends(state.setup) else now)


def _let_bots_play(context: TableContext) -> None:
    for seat, guest in sorted(context.players.items()):
        assert context.game is not None
        state = context.game.state
        if guest.is_bot and state.seed and (seen := view(context.game, seat)).asks:
            for choice in bot_choices(seen, Lots(state.seed, "bots")):
                context.write(answer(context.game, seat, choice.ask, choice.targets, step=state.step.serial))


def require_moment(context: TableContext, moment: str) -> None:
    if moment != str(context.table.moment):
        raise NotAllowed(_("Too late: the game had moved on, and your tap did not count."))


def _require_hosts_stage(context: TableContext, moment: str) -> None:
    require_moment(context, moment)
    if context.running_game.state.step.id not in HOSTS_STAGES:
        raise NotAllowed(_("The night and the vote always take their full time."))


def cut_short(context: TableContext, host: Guest, moment: str) -> None:
    _require_hosts_stage(context, moment)
    _close_stage(context, timezone.now())


def extend_stage(context: TableContext, host: Guest, moment: str) -> None:
    _require_hosts_stage(context, moment)
    now = timezone.now()
    context.table.deadline = min(max(context.table.deadline or now, now) + STRETCH, now + LONGEST_TALK)


def stop(context: TableContext, host: Guest) -> None:
    context.write(drop_unsent(context.running_game.state))
    context.write(cancel(context.running_game))
    _open_stage(context, timezone.now())


def back_to_lobby(context: TableContext, host: Guest) -> None:
    if context.game and not context.game.state.ended:
        raise NotAllowed(_("The game is still running."))
    context.game, context.table.log, context.table.deadline = None, "", None
    context.table.moment += 1
    context.table.former_players = []
    context.guests = [guest for guest in context.guests if not guest.has_left]
    for guest in context.guests:
        guest.seat, guest.output_changes = None, []


def rematch(context: TableContext, host: Guest) -> None:
    """Deals at once to the same circle, unless someone has to be sorted in first or seems to have gone home."""
    back_to_lobby(context, host)
    if lobby.start_problem(context) is None and not lobby.absentees(context):
        start(context, host)


@dataclass(frozen=True)
class PhoneStatus:
    """What a heartbeat returns. If this differs from a phone's last one, its screen may have changed."""

    revision: int
    away: frozenset[str]


def record_heartbeat(table_id: str, guest_id: str, *, can_play_sound: bool, socket: str = "") -> PhoneStatus | None:
    """Record a phone's heartbeat, and do what is due. Return None if its guest or the table is gone."""
    now = timezone.now()
    with transaction.atomic():
        table = Table.objects.select_for_update().filter(id=table_id).first()
        guest = Guest.objects.filter(id=guest_id).exclude(key_hash="").first()
        if table is None or guest is None:
            return None
        # Whoever scans the code twice has a silent tab in the background, which must not speak for the other.
        if can_play_sound or socket in ("", guest.socket) or not guest.is_ready(now):
            Guest.objects.filter(id=guest_id).update(seen_at=now, can_play_sound=can_play_sound, socket=socket)
        if table.deadline and (table.deadline <= now or now - table.attended_at > OUTAGE):
            table = _close_or_postpone_stage(table_id, now)
        Table.objects.filter(id=table_id).update(attended_at=now)
        context = TableContext(table)
        if delivery.next_move(context, now):
            with changing(table_id) as locked:
                delivery.move_traces(locked, now)
    return PhoneStatus(table.revision, frozenset(guest.id for guest in context.guests if guest.is_away(now)))


def _close_or_postpone_stage(table_id: str, now: datetime) -> Table:
    with changing(table_id) as context:
        table, silence = context.table, now - context.table.attended_at
        assert table.deadline is not None
        # People talk on while their phones sleep, and a yawn that was sent has woken the village.
        # Every other stage stands still through an outage.
        if silence > OUTAGE and context.running_game.state.step.id != "talk" and not table.is_yawn_sent:
            table.deadline = max(table.deadline + silence, now + TIME_TO_RETURN)
        elif table.deadline <= now:
            _close_stage(context, now)
    return table


def note_page_closed(guest_id: str, socket: str) -> None:
    """Mark a phone as unable to play sounds, unless it has already come back on a new socket."""
    Guest.objects.filter(id=guest_id, socket=socket).update(can_play_sound=False)
