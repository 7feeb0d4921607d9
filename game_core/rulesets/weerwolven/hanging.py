"""The hanging round: cupid's couple, the secret ballot and the pack's tie-break."""

from game_core.asks import Ask, AskWithdrawn
from game_core.events import NobodyDied, Reason, VotesCounted
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.ruleset import most_voted
from game_core.rulesets.weerwolven.roles import LOVERS, PACK, WOLVES


def begin(writer: LogWriter) -> None:
    state = writer.state
    writer.begin_phase("hanging", is_day=True, ballot="hang")
    writer.open_step("ballot", Pace.DAY, thread_open=True)
    if state.phase.number == 1:
        writer.ask_each(state.living("cupid"), "couple", count=2, owed=True)
    writer.ask_each([seat for seat in state.alive if state.roles[seat] not in PACK], "hang", owed=True)


def couple_lovers(writer: LogWriter) -> None:
    state = writer.state
    for cupid in state.living("cupid"):
        answer = state.answers.get(("couple", cupid))
        pair = answer.targets if answer else writer.lots.shuffled(state.others(cupid), "couple")[:2]
        if len(pair) < 2:
            return
        first, second = sorted(pair)
        writer.tell([cupid], Reason("coupled" if answer else "coupled_by_lot", first, second))
        writer.open_room(LOVERS, (first, second))
        writer.inform(first, second, "lover")
        writer.inform(second, first, "lover")


def review_tie(writer: LogWriter) -> None:
    """Keep the pack's question in step with the ballots, which a leader can still correct in the gap."""
    state = writer.state
    leading = most_voted(state.choices("hang").values())
    tied = leading if len(leading) > 1 else ()
    asked = state.asked.get(("break_tie", WOLVES))
    if tied == (asked.targets if asked else ()):
        return
    pack = state.living(*PACK)
    if asked and (not tied or state.target("break_tie", WOLVES) not in (None, *tied)):
        writer.tell(pack, AskWithdrawn("break_tie", WOLVES))
    if tied:
        writer.ask(Ask("break_tie", pack, tied, team=WOLVES))


def hang(writer: LogWriter) -> None:
    votes = writer.state.choices("hang")
    writer.note(VotesCounted(tuple(votes.items())))
    leading = most_voted(votes.values())
    if not leading:
        writer.announce(NobodyDied("no_votes"))
    else:
        writer.kill(leading[0] if len(leading) == 1 else _break_tie(writer, leading), "hanged")


def _break_tie(writer: LogWriter, tied: tuple[int, ...]) -> int:
    state = writer.state
    if answer := state.answers.get(("break_tie", WOLVES)):
        writer.explain("tie_broken_by_pack", by=answer.seat, target=answer.targets[0])
        return answer.targets[0]
    ranking = state.standing.get(("ranking", WOLVES))
    if ranking and (ranked := [seat for seat in ranking.targets if seat in tied]):
        writer.explain("tie_broken_by_ranking", by=ranking.seat, target=ranked[0])
        return ranked[0]
    drawn = writer.lots.pick(tied, "tie")
    writer.explain("tie_broken_by_lot", target=drawn)
    return drawn
