"""The day: public votes in blue and red, the hanging, and the elimination of idlers."""

from dataclasses import replace

from game_core.asks import Answered, Ask
from game_core.events import NobodyDied, VotesCounted
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.ruleset import most_voted


def begin(writer: LogWriter) -> None:
    state = writer.state
    writer.begin_phase("day", is_day=True, ballot="vote", public_ballot=True)
    writer.open_step("day", Pace.DAY, thread_open=True)
    for seat in state.alive:
        writer.ask(Ask("vote", (seat,), state.others(seat), owed=True, public=True))


def judge_vote(standing: Answered | None, vote: Answered) -> Answered | None:
    """Return a vote as it is to be logged, or None.

    A change is final whatever its colour, and a blue vote repeated in blue changes nothing.
    """
    if standing is None or vote.final or vote.by_leader:
        return vote
    return None if vote.targets == standing.targets else replace(vote, final=True)


def resolve(writer: LogWriter) -> None:
    state = writer.state
    votes = state.choices("vote")
    writer.announce(VotesCounted(tuple(votes.items())))
    leading = most_voted(votes.values())
    if len(leading) == 1:
        writer.kill(leading[0], "hanged")
    else:
        writer.announce(NobodyDied("tie" if leading else "no_votes"))
    idlers = state.setup.options.get("idlers", "no_vote")
    for seat in state.alive:
        if idlers != "stay" and seat not in state.posted:
            writer.kill(seat, "silent")
        elif idlers == "no_vote" and seat not in votes and ("vote", seat) not in state.excused:
            writer.kill(seat, "no_vote")
