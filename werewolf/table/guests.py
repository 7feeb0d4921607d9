"""Lets guests leave, be removed, take over a seat, or become host."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core import remove, replace
from game_core.rulesets.table.night import FIRST_DUSK_SECONDS
from game_core.rulesets.table.room import is_between_nights
from werewolf.table.context import TableContext
from werewolf.table.models import Guest


def leave(context: TableContext, guest: Guest) -> None:
    """Remove a guest from the table. A seat in a game stays behind for someone else to take over."""
    was_host, guest.is_host, guest.key_hash = guest.is_host, False, ""
    if guest.seat is None:
        context.guests.remove(guest)
        for other in context.guests if guest.place is not None else ():
            other.confirmed_order = False
    people = [other for other in context.guests if other.key_hash]
    if was_host and people:
        now = timezone.now()
        min(people, key=lambda other: (other.is_away(now), other.place is None)).is_host = True
    if not people:
        context.table.is_locked = False


def remove_guest(context: TableContext, host: Guest, guest_id: str) -> None:
    leave(context, context.guest(guest_id))


def lock(context: TableContext, host: Guest, state: str) -> None:
    context.table.is_locked = state == "on"


def may_become_host(context: TableContext, guest: Guest) -> bool:
    host = context.host
    # A host can give himself a seat and read its card, so a watcher may only where no other player is left.
    has_players = any(player.key_hash and player != host for player in context.players.values())
    return (
        (guest.seat is not None or not has_players) and guest != host and (host is None or host.is_away(timezone.now()))
    )


def become_host(context: TableContext, guest: Guest) -> None:
    if not may_become_host(context, guest):
        raise NotAllowed(_("The table already has a host."))
    for other in context.guests:
        other.is_host = other == guest


def late_arrivals(context: TableContext) -> list[Guest]:
    """Return the guests who may take over a seat: they have seen only what is public."""
    return [guest for guest in context.guests if guest.seat is None and not guest.only_watches]


def join_in(context: TableContext, guest: Guest) -> None:
    guest.only_watches = False


def free_seats(context: TableContext) -> list[Guest]:
    """The living players whom nobody is playing, while seats may change hands."""
    if context.game is None or not is_between_nights(context.game.state):
        return []
    now, alive = timezone.now(), context.game.state.alive
    return [guest for guest in context.circle if guest.seat in alive and (guest.is_bot or guest.is_away(now))]


def _free_seat(context: TableContext, guest_id: str) -> tuple[Guest, int]:
    guest = context.guest(guest_id)
    if guest not in free_seats(context) or guest.seat is None:
        raise NotAllowed(_("That seat is not free now."))
    return guest, guest.seat


def hand_over(context: TableContext, host: Guest, absent_id: str, newcomer_id: str) -> None:
    absent, seat = _free_seat(context, absent_id)
    newcomer = context.guest(newcomer_id)
    if newcomer not in late_arrivals(context):
        raise NotAllowed(_("Only someone who has not played in this game can take over a seat."))
    state, table = context.write(replace(context.running_game, seat)).state, context.table
    table.former_players = [*table.former_players, [seat, state.phase.number, absent.name]]
    if state.step.id == "dusk" and table.deadline:
        # As long to read the role as the others had.
        table.deadline = max(table.deadline, timezone.now() + timedelta(seconds=FIRST_DUSK_SECONDS))
    newcomer.seat, newcomer.place, newcomer.taps = seat, absent.place, absent.taps
    context.guests.remove(absent)


def eliminate_seat(context: TableContext, host: Guest, absent_id: str) -> None:
    """Eliminate a seat that nobody is playing, with its role shown."""
    _absent, seat = _free_seat(context, absent_id)
    if context.write(remove(context.running_game, seat)).state.ended:
        context.table.deadline, context.table.is_rearranging = None, False
        context.table.moment += 1


def check_sound(context: TableContext, guest: Guest) -> None:
    guest.checked_sound = True


def note_output_change(context: TableContext, guest: Guest) -> None:
    context.only_for = []
    if context.game and guest.seat is not None:
        phase = context.game.state.phase
        guest.output_changes = sorted({*guest.output_changes, phase.count + phase.is_day})
