"""Says when a game is over, and who has won."""

from game_core.log_writer import LogWriter
from game_core.rulesets.composed.catalogue import JESTER, LONERS, LOVERS, SURVIVOR, TOWN
from game_core.rulesets.composed.situation import Situation
from game_core.state import State

QUIET_PHASES = 6
NO_SIDE = "nobody"


def side_ahead(now: Situation) -> tuple[str, tuple[int, ...]] | None:
    """Return the side that has won with its seats, `NO_SIDE` if it is over without one, or None."""
    alive = now.alive
    in_love = len(alive) == 2 and any(set(alive) <= set(group) for group in now.lovers)
    if in_love and now.side(alive[0]) != now.side(alive[1]):
        return LOVERS, alive
    threats = now.threats()
    if len(threats) == 1:
        [(side, heads)] = threats.items()
        if 2 * heads >= len(alive):
            return side[0], tuple(seat for seat in now.cards if now.side(seat) == side)
    if threats:
        return None
    town = tuple(seat for seat, card in now.cards.items() if card.faction == TOWN)
    return (NO_SIDE, ()) if set(town).isdisjoint(alive) else (TOWN, town)


def lone_winners(state: State, now: Situation) -> list[int]:
    """Return the jesters and survivors who win beside any end."""
    return [
        seat
        for seat, card in now.cards.items()
        if (card.faction == SURVIVOR and seat in state.alive)
        or (card.faction == JESTER and seat in state.dead and state.dead[seat].cause == "hanged")
    ]


def members(state: State, now: Situation, side: str | None) -> tuple[int, ...]:
    """Return who wins if a leader ends the game for this side."""
    if side == LOVERS:
        seats = [seat for group in now.lovers for seat in group if seat in state.alive]
    else:
        seats = [seat for seat, card in now.cards.items() if card.faction == side]
        seats = [seat for seat in seats if side not in LONERS or seat in state.alive]
    return tuple(sorted({*seats, *lone_winners(state, now)}))


def check_win(writer: LogWriter, now: Situation, *, phase_is_over: bool) -> None:
    state = writer.state
    ahead = side_ahead(now)
    if ahead is None and phase_is_over:
        election = 1 if state.setup.options["mayor"] else 0
        if state.phase.number - max([election, *(death.phase for death in state.dead.values())]) >= QUIET_PHASES:
            ahead = NO_SIDE, ()
    if ahead:
        side, seats = ahead
        writer.end(None if side == NO_SIDE else side, {*seats, *lone_winners(state, now)})
