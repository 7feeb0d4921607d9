"""Opens the rooms, and tells players what they know of each other."""

from dataclasses import replace

from game_core.events import RoomOpened
from game_core.log_writer import LogWriter
from game_core.lots import Lots
from game_core.rulesets.composed.actions import Night
from game_core.rulesets.composed.catalogue import CULT, LOVERS, TEAMS, Effect
from game_core.rulesets.composed.events import CardHeld, DayTalkSet, FactionShown, LoversJoined
from game_core.rulesets.composed.situation import Situation
from game_core.state import State

MASONS, NEIGHBORS = "masons", "neighbors"
ROOM_KINDS = (*TEAMS, MASONS, NEIGHBORS, LOVERS, "couple", "neighborhood", "room")


def room_kind(room: str) -> str:
    """Return which of `ROOM_KINDS` a room's id is. A game can have many of the last three."""
    return room.partition("_")[0]


def room_id(kind: str, seats: tuple[int, ...]) -> str:
    """Return an id that tells a room's members nothing new, as one that counted up would."""
    return f"{kind}_{sum(1 << seat for seat in seats):x}"


def may_write(state: State, room: str) -> bool:
    """Whether a room can be written in now. A member's view is enough to tell."""
    if state.ended or not state.phase.is_day or state.setup.options["day_talk"]:
        return True
    today = [each.allowed for each in state.events(DayTalkSet, phase=state.phase.number) if each.room == room]
    return bool(today) and today[-1]


def introduce(writer: LogWriter, now: Situation) -> None:
    """Open the rooms of the deal."""
    traitors = now.holders(Effect.TRAITOR)
    for team in TEAMS:
        everyone = [seat for seat, card in now.cards.items() if card.faction == team]
        if members := tuple(seat for seat in everyone if seat not in traitors):
            writer.open_room(team, members)
            writer.show_roles(everyone, members)
    if masons := now.holders(Effect.MASON):
        writer.open_room(MASONS, masons)
        for seat in masons:
            for other in masons:
                if other != seat:
                    writer.inform(seat, other, now.cards[other].faction)
    if neighbors := now.holders(Effect.NEIGHBOR):
        writer.open_room(NEIGHBORS, neighbors)
    if lovers := now.holders(Effect.LOVER):
        _join_lovers(writer, LOVERS, lovers)
    for seat in now.holders(Effect.ANNOUNCED):
        writer.announce(FactionShown(seat, now.cards[seat].faction))


def _join_lovers(writer: LogWriter, room: str, seats: tuple[int, ...]) -> None:
    writer.tell(seats, LoversJoined(seats))
    writer.open_room(room, seats)
    for seat in seats:
        for other in seats:
            if other != seat:
                writer.inform(seat, other, "lover")


def write_bonds(writer: LogWriter, night: Night) -> None:
    """Write a night's recruits, couples and new neighbors."""
    state = writer.state
    if recruits := tuple(sorted(night.recruits)):
        for seat in recruits:
            writer.tell([seat], CardHeld(seat, replace(night.dusk.cards[seat], faction=CULT)))
        earlier = state.teams[CULT]
        _add_to_room(writer, night, CULT, recruits)
        writer.show_roles(recruits, state.teams[CULT])
        writer.show_roles(_survivors(state, night, earlier), recruits)
    for couple in night.couples:
        _join_lovers(writer, room_id("couple", couple), couple)
    for owner, guest in night.invitations:
        assert state.seed is not None
        # Drawn, so that a later guest cannot read the owner from it.
        _add_to_room(writer, night, f"neighborhood_{Lots(state.seed).below(2**40, 'room', owner):x}", (owner, guest))


def _survivors(state: State, night: Night, seats: tuple[int, ...]) -> list[int]:
    return [seat for seat in seats if seat in state.alive and seat not in night.dead]


def _add_to_room(writer: LogWriter, night: Night, room: str, seats: tuple[int, ...]) -> None:
    state = writer.state
    members = tuple(sorted({*state.teams.get(room, ()), *seats}))
    if members != state.teams.get(room):
        writer.tell(_survivors(state, night, members), RoomOpened(room, members))


def update_day_talk(writer: LogWriter, now: Situation) -> None:
    """Open or close rooms for the day, as their encryptors live."""
    state = writer.state
    if state.setup.options.get("day_talk", True) or not state.phase.is_day:
        return
    encryptors = set(now.holders(Effect.DAY_TALK)).intersection(state.alive)
    for room, seats in state.teams.items():
        allowed = not encryptors.isdisjoint(seats)
        if allowed or may_write(state, room):  # said again each time, for whoever has joined since
            writer.tell([seat for seat in seats if seat in state.alive], DayTalkSet(room, allowed))
