"""The one day: a secret vote, the hunter's line, and who has won."""

from dataclasses import dataclass

from game_core.asks import Ask
from game_core.events import REMOVED, NobodyDied, VotesCounted
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.records import Event
from game_core.ruleset import most_voted
from game_core.rulesets.one_night.roles import TANNER, VILLAGE, WOLVES
from game_core.state import State

# The rows of the win table, each with the sides that win by it.
ROWS = {
    "wolf_died": (VILLAGE,),
    "wolf_died_tanner_hanged": (VILLAGE, TANNER),
    "tanner_hanged": (TANNER,),
    "wolves_survived": (WOLVES,),
    "no_wolves_nobody_died": (VILLAGE,),
    "no_wolves_innocent_died": (WOLVES,),  # which is the minion, if a player holds that card
    "no_wolves_only_minion_died": (),
}


@dataclass(frozen=True, slots=True)
class Verdict(Event):
    """Why a seat won or lost: the card it held at dawn, that card's side, and the row that decided."""

    name = "one_night.verdict.1"
    seat: int
    card: str
    side: str
    row: str
    won: bool


def begin(writer: LogWriter) -> None:
    state = writer.state
    writer.begin_phase("day", is_day=True, ballot="vote")
    writer.open_step("day", Pace.DAY, thread_open=True)
    writer.ask_each(state.alive, "vote")
    for seat in state.alive:  # nobody can know that he holds the hunter, so everyone is asked
        writer.ask(Ask("take", (seat,), state.others(seat), may_be_empty=True))


def hang(writer: LogWriter) -> None:
    state = writer.state
    votes = state.choices("vote")
    writer.announce(VotesCounted(tuple(votes.items())))
    leading = most_voted(votes.values())
    if not leading or list(votes.values()).count(leading[0]) < 2:
        writer.announce(NobodyDied("too_few_votes"))
        return
    for seat in leading:
        writer.kill(seat, "hanged")
    for hunter in set(state.holders("hunter")).intersection(leading):
        target = state.target("take" if ("take", hunter) in state.answers else "vote", hunter)
        if target is not None:
            writer.kill(target, "shot")


def deciding_row(state: State) -> str:
    """Return the row of the win table that applies.

    A removed player is out of the game: his death decides nothing, and his card is no longer held.
    """
    died = [death for death in state.deaths if death.cause != REMOVED]
    tanner_hanged = any(death.role == "tanner" and death.cause == "hanged" for death in died)
    if any(death.role == "wolf" for death in died):
        return "wolf_died_tanner_hanged" if tanner_hanged else "wolf_died"
    if tanner_hanged:
        return "tanner_hanged"
    if state.living("wolf"):
        return "wolves_survived"
    if not died:
        return "no_wolves_nobody_died"
    if any(death.role != "minion" for death in died):
        return "no_wolves_innocent_died"
    return "no_wolves_only_minion_died"
