"""Runs a day: the vote, the hammer, the hanging, the roles that act by day, and the mayor."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from game_core.asks import Answered, Ask, AskWithdrawn
from game_core.events import REMOVED, NobodyDied
from game_core.log_writer import LogWriter
from game_core.phases import Pace, Phase
from game_core.rulesets.composed import abilities, deaths, rooms
from game_core.rulesets.composed.actions import Action
from game_core.rulesets.composed.cards import parse_card
from game_core.rulesets.composed.catalogue import ROLES, Effect
from game_core.rulesets.composed.events import (
    BallotsCounted,
    CardHeld,
    Hammered,
    HangingSurvived,
    MayorNamed,
    Silenced,
    VotesCleared,
)
from game_core.rulesets.composed.resolution import resolve_by_day
from game_core.rulesets.composed.situation import Situation, situation_of
from game_core.setup import Setup
from game_core.state import State

VOTE, UNVOTE, SUCCESSOR, ELECTION = "vote", "unvote", "successor", "election"
HEAVIEST_VOTE = 2


class Count(NamedTuple):
    """The votes for one choice."""

    target: int | None  # None is nobody
    votes: int
    voters: tuple[int, ...]


def majority(state: State) -> int:
    """Return the number of votes that makes a majority."""
    return len(state.alive) // 2 + 1


def tally(state: State) -> list[Count]:
    """Count the standing votes, the most first. In a view, a vote weighs what its viewer knows it to weigh."""
    double = _double_voters(state)
    voters: dict[int | None, list[int]] = {}
    for voter, target in _ballots(state):
        voters.setdefault(target, []).append(voter)
    counts = [
        Count(target, sum(HEAVIEST_VOTE if seat in double else 1 for seat in seats), tuple(seats))
        for target, seats in voters.items()
    ]
    return sorted(counts, key=lambda count: (-count.votes, count.target is None, count.target))


def _double_voters(state: State) -> set[int]:
    """Return whose vote weighs double. It is asked at most votes, so it reads only the deal: nobody gains this role."""
    dealt = [entry.event for entry in takewhile(lambda entry: not entry.phase, state.entries)]
    double = {each.seat for each in dealt if type(each) is CardHeld and each.card.has(Effect.DOUBLE_VOTE)}
    mayor = state.latest(MayorNamed) if state.setup.options["mayor"] else None
    return double | {mayor.seat} if mayor else double


def most_double_voters(setup: Setup) -> int:
    """Return how many double voters there can be, going only by what everyone knows of the setup."""
    if setup.options.get("closed"):
        is_possible = any(Effect.DOUBLE_VOTE in ROLES[role].effects for role in setup.possible_roles or ROLES)
        return setup.seats * is_possible

    def among(cards: Iterable[str]) -> int:
        return sum(parse_card(card).has(Effect.DOUBLE_VOTE) for card in cards)

    return among(setup.deck) + sum(max(among(each.cards) for each in slot) for slot in setup.slots)


def _ballots(state: State) -> list[tuple[int, int | None]]:
    return sorted([(each.seat, state.target(VOTE, each.seat)) for each in state.answers.values() if each.ask == VOTE])


def lot_breaks_ties(state: State) -> bool:
    return state.phase.id == ELECTION or state.setup.options["tie"] == "lot"


def voteless(state: State, now: Situation) -> set[int]:
    """Return who cannot vote today, which everyone knows."""
    return now.voteless | {each.seat for each in state.events(Silenced, phase=state.phase.number - 1)}


def next_phase(state: State) -> Phase:
    options, number = state.setup.options, state.phase.number + 1
    turn = number - bool(options["mayor"])  # 0 is the election
    is_day = turn == 0 or (turn % 2 == 1) == (options["start"] == "day")
    id = ELECTION if turn == 0 else "day" if is_day else "night"
    return Phase(
        number, id, (turn + 1) // 2, is_day, VOTE if is_day else None, is_day and options["ballot"] == "public"
    )


def begin(writer: LogWriter, now: Situation) -> None:
    state, options = writer.state, writer.state.setup.options
    writer.open_step(state.phase.id, Pace.DAY, thread_open=True)
    electing, public = state.phase.id == ELECTION, state.phase.public_ballot
    own_name = electing or bool(options["self_vote"])
    barred = voteless(state, now)
    for seat in state.alive:
        if seat not in barred:
            writer.ask(
                Ask(
                    VOTE,
                    (seat,),
                    state.alive if own_name else state.others(seat),
                    owed=True,
                    may_be_empty=True,
                    may_name_self=own_name,
                    public=public,
                    excludes=(UNVOTE,),
                )
            )
        for ability in () if electing else abilities.usable(now, seat, by_day=True):
            writer.ask(abilities.ask_for(now, seat, ability))
    rooms.update_day_talk(writer, now)


def check_hammer(writer: LogWriter, vote: Answered) -> None:
    state = writer.state
    if not (state.setup.options["majority"] and state.phase.public_ballot) or state.phase.id == ELECTION:
        return
    heads = len([each for each in state.answers.values() if each.targets == vote.targets and each.ask == VOTE])
    target, needed = state.target(VOTE, vote.seat), majority(state)
    if heads * HEAVIEST_VOTE < needed:
        return
    doubled = [state.answers.get((VOTE, seat)) for seat in _double_voters(state)]
    if heads + sum(HEAVIEST_VOTE - 1 for each in doubled if each and each.targets == vote.targets) >= needed:
        writer.announce(Hammered(state.step.serial, vote.seat, target))


def use_role(writer: LogWriter, now: Situation, action: Action) -> bool:
    """Let a day's role take effect. Returns whether anyone died."""
    outcome = resolve_by_day(now, action)
    writer.tell([action.seat], AskWithdrawn(action.ask, action.seat))
    abilities.write_outcomes(writer, outcome)
    deaths.die(writer, now, outcome.dead, "killed")
    return bool(outcome.dead)


def use_role_at_once(writer: LogWriter, answer: Answered) -> None:
    now = situation_of(writer.state)
    ability = abilities.ability_behind(now, answer.seat, answer.ask)
    if ability and use_role(writer, now, Action(answer.seat, ability, answer.targets)):
        writer.announce(VotesCleared())
        deaths.settle_within_step(writer)
    else:
        rooms.update_day_talk(writer, now)


def _publish_count(writer: LogWriter) -> list[Count]:
    state = writer.state
    counts = tally(state)
    ballots = tuple(_ballots(state)) if state.phase.public_ballot else ()
    writer.publish_result()
    writer.announce(BallotsCounted(tuple((count.target, count.votes) for count in counts), ballots))
    return counts


def hang(writer: LogWriter) -> None:
    state, options = writer.state, writer.state.setup.options
    now = situation_of(state)
    counts = _publish_count(writer)
    leading = [count.target for count in counts if count.votes == counts[0].votes]
    if not counts:
        writer.announce(NobodyDied("no_votes"))
    elif options["at_deadline"] == "nobody" and counts[0].votes < majority(state):
        writer.announce(NobodyDied("no_majority"))
    elif len(leading) > 1 and options["tie"] == "nobody":
        writer.announce(NobodyDied("tie"))
    elif (target := writer.lots.pick(leading, "tie") if len(leading) > 1 else leading[0]) is None:
        writer.announce(NobodyDied("voted_for_nobody"))
    elif now.cards[target].has(Effect.SURVIVE_HANGING) and target not in now.voteless:
        writer.announce(HangingSurvived(target, state.roles[target]))
    else:
        deaths.die(writer, now, [target], "hanged")
    _use_compulsive_roles(writer, now)


def _use_compulsive_roles(writer: LogWriter, before: Situation) -> None:
    state = writer.state
    for seat in before.alive:
        for ability in before.cards[seat].abilities:
            if ability.by_day and "compulsive" in ability.modifiers and seat in state.alive:
                now = situation_of(state)
                unused = now.last_use.get((seat, ability.role), (None,))[0] != now.count
                due = [ability] if unused and ability in abilities.usable(now, seat, by_day=True) else []
                if action := abilities.compelled(now, seat, due, writer.lots):
                    use_role(writer, now, action)


def elect(writer: LogWriter) -> None:
    """Make a mayor of the player with the most votes. The lot decides a tie, and picks one if nobody has a vote."""
    counts = _publish_count(writer)
    votes = Counter({count.target: count.votes for count in counts if count.target is not None})
    leading = [seat for seat in writer.state.alive if votes[seat] == max(votes.values(), default=0)]
    writer.announce(MayorNamed(writer.lots.pick(leading, "mayor"), by_lot=len(leading) > 1))


def ask_for_successor(writer: LogWriter, mayor: int) -> bool:
    """Ask a dead mayor who is next, unless he was removed. Returns whether the phase must wait for him."""
    if writer.state.dead[mayor].cause == REMOVED:
        name_successor(writer, mayor)
        return False
    writer.open_step(SUCCESSOR, Pace.SHOT, thread_open=False, ends_when_answered=True)
    writer.ask(Ask(SUCCESSOR, (mayor,), writer.state.alive, posthumous=True))
    return True


def name_successor(writer: LogWriter, mayor: int) -> None:
    named = writer.state.target(SUCCESSOR, mayor)
    if named is not None and named in writer.state.alive:
        writer.announce(MayorNamed(named))
    else:
        writer.announce(MayorNamed(writer.lots.pick(writer.state.alive, SUCCESSOR), by_lot=True))
