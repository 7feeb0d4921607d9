"""The hanging round: cupid's couple, the secret ballot and the pack's tie-break."""

from game_core.asks import Ask, AskWithdrawn
from game_core.events import NobodyDied, Reason, VotesCounted
from game_core.narrator import Narrator
from game_core.phases import Pace
from game_core.ruleset import most_voted
from game_core.rulesets.weerwolven.roles import LOVERS, WOLVES


def begin(narrator: Narrator) -> None:
    state = narrator.state
    narrator.begin_phase("hanging", is_day=True, ballot="hang")
    narrator.open_step("ballot", Pace.DAY, thread_open=True)
    if state.phase.number == 1:
        narrator.ask_each(state.living("cupid"), "couple", count=2, owed=True)
    narrator.ask_each([seat for seat in state.alive if state.roles[seat] != "wolf"], "hang", owed=True)


def couple_lovers(narrator: Narrator) -> None:
    state = narrator.state
    for cupid in state.living("cupid"):
        answer = state.answers.get(("couple", cupid))
        pair = answer.targets if answer else narrator.lots.shuffled(state.others(cupid), "couple")[:2]
        if len(pair) < 2:
            return
        first, second = sorted(pair)
        narrator.tell([cupid], Reason("coupled" if answer else "coupled_by_lot", first, second))
        narrator.open_room(LOVERS, (first, second))
        narrator.inform(first, second, "lover")
        narrator.inform(second, first, "lover")


def review_tie(narrator: Narrator) -> None:
    """Keep the pack's question in step with the ballots, which a leader can still correct in the gap."""
    state = narrator.state
    leading = most_voted(state.choices("hang").values())
    tied = leading if len(leading) > 1 else ()
    asked = state.asked.get(("break_tie", WOLVES))
    if tied == (asked.targets if asked else ()):
        return
    pack = state.living("wolf")
    if asked and (not tied or state.target("break_tie", WOLVES) not in (None, *tied)):
        narrator.tell(pack, AskWithdrawn("break_tie", WOLVES))
    if tied:
        narrator.ask(Ask("break_tie", pack, tied, team=WOLVES))


def hang(narrator: Narrator) -> None:
    votes = narrator.state.choices("hang")
    narrator.note(VotesCounted(tuple(votes.items())))
    leading = most_voted(votes.values())
    if not leading:
        narrator.announce(NobodyDied("no_votes"))
    else:
        narrator.kill(leading[0] if len(leading) == 1 else _break_tie(narrator, leading), "hanged")


def _break_tie(narrator: Narrator, tied: tuple[int, ...]) -> int:
    state = narrator.state
    if answer := state.answers.get(("break_tie", WOLVES)):
        narrator.explain("tie_broken_by_pack", by=answer.seat, target=answer.targets[0])
        return answer.targets[0]
    ranking = state.standing.get(("ranking", WOLVES))
    if ranking and (ranked := [seat for seat in ranking.targets if seat in tied]):
        narrator.explain("tie_broken_by_ranking", by=ranking.seat, target=ranked[0])
        return ranked[0]
    drawn = narrator.lots.pick(tied, "tie")
    narrator.explain("tie_broken_by_lot", target=drawn)
    return drawn
