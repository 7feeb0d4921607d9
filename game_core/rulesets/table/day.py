"""A day: talk, then a vote whose ballots are shown together."""

from game_core.asks import Ask
from game_core.events import NobodyDied, VotesCounted
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.ruleset import most_voted
from game_core.rulesets.table.settings import number

# People just talk. Bots have no voice, so what they say aloud is an answer that changes nothing: where they heard
# a wolf (in seats clockwise of their own), what the listener's card said, and the seer's two results.
HOWLS = {"heard_right": -1, "heard_here": 0, "heard_left": 1}
REMARKS = {**dict.fromkeys(HOWLS, 0), "heard_nearby": 0, "accuse": 1, "vouch": 1}  # each with its count of targets


def begin(writer: LogWriter) -> None:
    state = writer.state
    writer.begin_phase("day", is_day=True, ballot="vote")
    writer.open_step("talk", Pace.DAY, thread_open=True, seconds=number(state.setup, "talk_seconds"))
    for remark, count in REMARKS.items():
        writer.ask(Ask(remark, state.alive, state.alive, count, team="table", public=True, may_name_self=True))


def call_vote(writer: LogWriter) -> None:
    state = writer.state
    writer.open_step("vote", Pace.DAY, thread_open=True, seconds=number(state.setup, "vote_seconds"))
    for seat in state.alive:
        writer.ask(Ask("vote", (seat,), state.others(seat), may_be_empty=True))


def resolve(writer: LogWriter) -> None:
    votes = writer.state.choices("vote")
    writer.announce(VotesCounted(tuple(votes.items())))
    leading = most_voted(votes.values())
    if len(leading) == 1:
        writer.kill(leading[0], "hanged")
    else:
        writer.announce(NobodyDied("tie" if leading else "no_votes"))
