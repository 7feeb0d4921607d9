"""Coming and going: leaving, being removed, taking over a seat, and who is host."""

from django.utils import timezone
from django.utils.translation import gettext as _

from forum.policy import Refusal
from game_core import remove, replace
from game_core.rulesets.table.room import is_between_nights
from werewolf.table.models import Guest
from werewolf.table.party import Party


def leave(party: Party, guest: Guest) -> None:
    """A seat in a game stays behind for someone else to take over."""
    was_host, guest.is_host, guest.key_hash = guest.is_host, False, ""
    if guest.seat is None:
        party.guests.remove(guest)
        for other in party.guests if guest.place is not None else ():
            other.confirmed_order = False
    people = [other for other in party.guests if other.key_hash]
    if was_host and people:
        now = timezone.now()
        min(people, key=lambda other: (other.is_away(now), other.place is None)).is_host = True
    if not people:
        party.table.is_locked = False


def send_away(party: Party, host: Guest, guest_id: str) -> None:
    leave(party, party.guest(guest_id))


def lock(party: Party, host: Guest, state: str) -> None:
    party.table.is_locked = state == "on"


def may_become_host(party: Party, guest: Guest) -> bool:
    host = party.host
    is_playing = party.game is None or guest.seat is not None
    return is_playing and guest != host and (host is None or host.is_away(timezone.now()))


def become_host(party: Party, guest: Guest) -> None:
    if not may_become_host(party, guest):
        raise Refusal(_("The table already has a host."))
    for other in party.guests:
        other.is_host = other == guest


def late_arrivals(party: Party) -> list[Guest]:
    """They have seen only what is public, so they can take a seat without knowing too much."""
    return [guest for guest in party.guests if guest.seat is None and not guest.only_watches]


def free_seats(party: Party) -> list[Guest]:
    """The living players whom nobody is playing, while seats may change hands."""
    if party.game is None or not is_between_nights(party.game.state):
        return []
    now, alive = timezone.now(), party.game.state.alive
    return [guest for guest in party.circle if guest.seat in alive and (guest.is_bot or guest.is_away(now))]


def _free_seat(party: Party, guest_id: str) -> tuple[Guest, int]:
    guest = party.guest(guest_id)
    if guest not in free_seats(party) or guest.seat is None:
        raise Refusal(_("That seat is not free now."))
    return guest, guest.seat


def hand_over(party: Party, host: Guest, absent_id: str, newcomer_id: str) -> None:
    absent, seat = _free_seat(party, absent_id)
    newcomer = party.guest(newcomer_id)
    if newcomer not in late_arrivals(party):
        raise Refusal(_("Only someone who has not played in this game can take over a seat."))
    party.write(replace(party.running_game, seat))
    newcomer.seat, newcomer.place, newcomer.taps = seat, absent.place, absent.taps
    party.guests.remove(absent)


def take_out(party: Party, host: Guest, absent_id: str) -> None:
    """The seat dies in public, with its role shown."""
    _absent, seat = _free_seat(party, absent_id)
    if party.write(remove(party.running_game, seat)).state.ended:
        party.table.deadline = None
        party.table.moment += 1


def check_sound(party: Party, guest: Guest) -> None:
    guest.checked_sound = True


def note_output_change(party: Party, guest: Guest) -> None:
    party.only_for = []
    if party.game and guest.seat is not None:
        phase = party.game.state.phase
        guest.output_changes = sorted({*guest.output_changes, phase.count + phase.is_day})
