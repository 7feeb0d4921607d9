"""Writes a leader's rulings: what he decides for manual roles before the dawn, and the rooms that he opens."""

import re

from game_core.events import ResultPublished
from game_core.log_writer import LogWriter
from game_core.refusals import Refusal, Why
from game_core.rulesets.composed import rooms
from game_core.rulesets.composed.events import RoomOpenedByLeader, Ruled
from game_core.rulesets.composed.situation import situation_of
from game_core.state import State

CANCEL_ACTION, ADD_DEATH, ADD_RESULT, OPEN_ROOM = "cancel_action", "add_death", "add_result", "open_room"
UNDO = "undo_"
KINDS = (CANCEL_ACTION, ADD_DEATH, ADD_RESULT)


def standing(state: State, phase: int | None = None) -> list[Ruled]:
    """Return the rulings of tonight, or of the phase with this number, that have not been undone."""
    ruled: dict[Ruled, None] = {}
    for ruling in state.events(Ruled, phase=phase or state.phase.number):
        if ruling.kind in KINDS:
            ruled[ruling] = None
        else:
            ruled.pop(Ruled(ruling.kind.removeprefix(UNDO), ruling.seats, ruling.key), None)
    return list(ruled)


def rule(writer: LogWriter, kind: str, seats: tuple[int, ...], key: str) -> None:
    state = writer.state
    for seat in seats:
        if seat not in state.alive:
            raise Refusal(Why.TARGET_DEAD, target=seat) if seat in state.dead else Refusal(Why.NO_SUCH_SEAT)
    if kind == OPEN_ROOM:
        _open_room(writer, tuple(sorted(set(seats))))
        return
    if kind.removeprefix(UNDO) not in KINDS or not re.fullmatch(r"[\w-]{0,64}", key, re.ASCII):
        raise Refusal(Why.NOT_ASKED)
    if len(seats) != 1:
        raise Refusal(Why.WRONG_COUNT, count=1)
    if state.phase.is_day or state.events(ResultPublished, phase=state.phase.number):
        raise Refusal(Why.LATE)
    if kind.startswith(UNDO) and Ruled(kind.removeprefix(UNDO), seats, key) not in standing(state):
        raise Refusal(Why.NO_SUCH_ANSWER)
    if kind == CANCEL_ACTION and not _may_act(state, seats[0], key):
        raise Refusal(Why.NO_SUCH_ANSWER)
    writer.note(Ruled(kind, seats, key))


def _may_act(state: State, seat: int, ask: str) -> bool:
    """Whether he has sent this ask tonight, or the lot will send it for him."""
    card = situation_of(state).cards.get(seat)  # None in a ruleset that only borrows the rulings
    compulsive = [each.role for each in (card.held if card else ()) if "compulsive" in each.modifiers]
    return ask in compulsive or any((answer.seat, answer.ask) == (seat, ask) for answer in state.answers.values())


def _open_room(writer: LogWriter, seats: tuple[int, ...]) -> None:
    if not seats:
        raise Refusal(Why.WRONG_COUNT, count=1)
    writer.note(Ruled(OPEN_ROOM, seats))
    writer.tell(seats, RoomOpenedByLeader(rooms.room_id("room", seats), seats))
    rooms.update_day_talk(writer, situation_of(writer.state))
