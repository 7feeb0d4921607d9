"""The public tally: now, at any post, and as it moved over a day."""

from typing import NamedTuple

from forum.models import Post
from game_core import PUBLIC, Answered, View, view_as_seen
from game_core.asks import AnswerVoided
from game_core.events import StepClosed
from werewolf.games.context import GameContext


class Vote(NamedTuple):
    voter: str
    target: str
    is_final: bool
    post_id: str | None


class Tally(NamedTuple):
    rows: tuple[tuple[str, tuple[Vote, ...]], ...]
    is_tied: bool
    owe_post: tuple[str, ...]
    owe_vote: tuple[str, ...]  # Those who have posted, but not voted.


class Track(NamedTuple):
    name: str
    outline: str  # SVG points, in a box of 100 by 20.
    votes: int


def tally_of(context: GameContext, public: View) -> Tally:
    names = context.names
    positions = {entry.event.seat: entry.position for entry in public.entries if isinstance(entry.event, Answered)}
    in_order = {target: sorted(votes, key=lambda vote: positions[vote.seat]) for target, votes in public.tally.items()}
    rows = tuple(
        (names[target], tuple(_vote(context, vote, positions[vote.seat]) for vote in votes))
        for target, votes in in_order.items()
    )
    silent = public.owes_post
    return Tally(
        rows,
        is_tied=len(rows) > 1 and len(rows[0][1]) == len(rows[1][1]),
        owe_post=tuple(names[seat] for seat in silent),
        owe_vote=tuple(names[seat] for seat in public.owes_vote if seat not in silent),
    )


def view_at_post(context: GameContext, post: Post) -> View:
    """The game as everyone saw it once this post had been written."""
    later = context.game.log.filter(post__thread=post.thread_id, post__number__gt=post.number).first()
    return view_as_seen(context.log, PUBLIC, until=later.position if later else None)


def days_of(context: GameContext) -> list[View]:
    """Each day with a public ballot, as it stood at its last close or stands now."""
    public = view_as_seen(context.log, PUBLIC)
    closes = {entry.phase: entry.position for entry in public.entries if isinstance(entry.event, StepClosed)}
    if not public.ended or public.phase.number not in closes:
        closes[public.phase.number] = len(context.log.records)
    views = (view_as_seen(context.log, PUBLIC, until=position) for position in closes.values())
    return [day for day in views if day.phase.public_ballot]


def movement(context: GameContext, day: View) -> tuple[list[Track], list[Vote]]:
    """How many votes each candidate had after each vote of the day, and those votes in order."""
    standing: dict[int, int] = {}
    moments: list[list[int]] = []
    votes = []
    for entry in day.entries:
        if entry.phase != day.phase.number or entry.retracted:
            continue
        if isinstance(entry.event, Answered):
            standing[entry.event.seat] = entry.event.targets[0]
            votes.append(_vote(context, entry.event, entry.position))
        elif isinstance(entry.event, AnswerVoided):
            standing.pop(entry.event.answer.seat, None)
        else:
            continue
        moments.append(list(standing.values()))
    counts = {seat: [moment.count(seat) for moment in moments] for seat in sorted(set().union(*moments))}
    most = max((max(each) for each in counts.values()), default=1)
    tracks = [Track(context.names[seat], _outline(each, most), each[-1]) for seat, each in counts.items()]
    return sorted(tracks, key=lambda track: -track.votes), votes


def _vote(context: GameContext, answer: Answered, position: int) -> Vote:
    names = context.names
    return Vote(names[answer.seat], names[answer.targets[0]], answer.final, context.history.post_ids[position])


def _outline(counts: list[int], most: int) -> str:
    width = 100 / len(counts)
    steps = (
        f"{place * width:.1f},{20 - 20 * count / most:.1f} {(place + 1) * width:.1f},{20 - 20 * count / most:.1f}"
        for place, count in enumerate(counts)
    )
    return f"0,20 {' '.join(steps)} 100,20"
