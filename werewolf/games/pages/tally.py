"""The public tally: now, at any post, and as it moved over a day."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from forum.models import Post
from game_core import PUBLIC, Answered, View, view_as_seen
from game_core.asks import AnswerVoided
from game_core.events import StepClosed
from game_core.rulesets import composed
from game_core.rulesets.composed.day import lot_breaks_ties, most_double_voters, voteless
from game_core.rulesets.composed.events import VotesCleared
from werewolf.games.answers.free_votes import needed_votes, standing_majority
from werewolf.games.context import GameContext


class Vote(NamedTuple):
    voter: str
    target: str
    is_final: bool
    post_id: str | None


class Tally(NamedTuple):
    rows: tuple[tuple[str, tuple[Vote, ...], int], ...]  # Each choice with its votes and their weight.
    is_tied: bool
    owe_post: tuple[str, ...]
    owe_vote: tuple[str, ...]  # Those who have posted, but not voted.
    needed: int = 0  # The number of votes that ends the day at once, if any does.
    may_weigh_more: bool = False  # A vote may count twice without showing here.
    is_reached: bool = False  # A choice has the votes needed, and yet the day is open: a correction did that.


class Track(NamedTuple):
    name: str
    outline: str  # SVG points, in a box of 100 by 20.
    votes: int


def counts_of(context: GameContext, seen: View) -> list[composed.Count]:
    """Each choice with its votes as this viewer knows them, the most first."""
    if context.is_composed:
        return composed.tally(seen)
    return [composed.Count(seat, len(votes), tuple(vote.seat for vote in votes)) for seat, votes in seen.tally.items()]


def tally_of(context: GameContext, public: View) -> Tally:
    names, counts = context.names, counts_of(context, public)
    cast = {each.event.seat: (each.event, each.position) for each in public.entries if isinstance(each.event, Answered)}
    rows = tuple(
        (
            choice_name(context, count.target),
            tuple(_vote(context, *cast[seat]) for seat in sorted(count.voters, key=lambda seat: cast[seat][1])),
            count.votes,
        )
        for count in counts
    )
    is_tied, silent, owing = len(counts) > 1 and counts[0].votes == counts[1].votes, public.owes_post, public.owes_vote
    if not context.is_composed:
        owe_vote = tuple(names[seat] for seat in owing if seat not in silent)
        return Tally(rows, is_tied, tuple(names[seat] for seat in silent), owe_vote)
    done = voteless(public, composed.situation_of(public)).union(*(count.voters for count in counts))
    may_weigh_more, needed = bool(counts and most_double_voters(public.setup)), needed_votes(public)
    return Tally(
        rows,
        is_tied and not lot_breaks_ties(public) and not may_weigh_more,
        owe_post=(),
        owe_vote=tuple(names[seat] for seat in public.alive if seat not in done),
        needed=needed,
        may_weigh_more=may_weigh_more,
        is_reached=standing_majority(public) is not None,
    )


def choice_name(context: GameContext, target: int | None) -> str:
    return _("Nobody") if target is None else context.names[target]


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
    standing: dict[int, int | None] = {}
    moments: list[list[int | None]] = []
    votes = []
    for entry in day.entries:
        if entry.phase != day.phase.number or entry.retracted:
            continue
        if isinstance(entry.event, Answered):
            standing[entry.event.seat] = next(iter(entry.event.targets), None)
            if entry.event.ask != day.phase.ballot:
                del standing[entry.event.seat]
            votes.append(_vote(context, entry.event, entry.position))
        elif isinstance(entry.event, AnswerVoided):
            standing.pop(entry.event.answer.seat, None)
        elif isinstance(entry.event, VotesCleared):
            standing.clear()
        else:
            continue
        moments.append(list(standing.values()))
    counts = {
        seat: [moment.count(seat) for moment in moments]
        for seat in sorted(set().union(*moments), key=lambda seat: (seat is None, seat))
    }
    most = max((max(each) for each in counts.values()), default=1)
    tracks = [Track(choice_name(context, seat), _outline(each, most), each[-1]) for seat, each in counts.items()]
    return sorted(tracks, key=lambda track: -track.votes), votes


def _vote(context: GameContext, answer: Answered, position: int) -> Vote:
    if answer.ask in context.rules.takes_back:
        target = str(context.words.ask(answer.ask).label)
    else:
        target = choice_name(context, next(iter(answer.targets), None))
    return Vote(context.names[answer.seat], target, answer.final, context.history.post_ids[position])


def _outline(counts: list[int], most: int) -> str:
    width = 100 / len(counts)
    steps = (
        f"{place * width:.1f},{20 - 20 * count / most:.1f} {(place + 1) * width:.1f},{20 - 20 * count / most:.1f}"
        for place, count in enumerate(counts)
    )
    return f"0,20 {' '.join(steps)} 100,20"
