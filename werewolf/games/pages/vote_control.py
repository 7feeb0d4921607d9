"""The control with which a player votes in the game thread, and the mark on a final vote."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from forum.models import Post
from forum.policy import NotAllowed
from game_core import Answered
from werewolf.games.answers.colour_votes import AskedBack, ballot_in, open_ballot
from werewolf.games.context import GameContext
from werewolf.games.models import Player


class Offer(NamedTuple):
    value: str
    name: str
    is_final: bool


class VoteControl(NamedTuple):
    game_id: str
    options: tuple[tuple[str, str], ...]  # Each seat with its name.
    selected: str
    standing: str  # The name that he has voted for.
    is_final: bool
    offers: tuple[Offer, ...]  # What a post that has just come back may have meant.
    may_go_without: bool


def vote_control(request: HttpRequest, context: GameContext, player: Player) -> VoteControl | None:
    if (ask := open_ballot(context, player)) is None:
        return None
    names, standing, question = context.names, ask.answer, _question(request, context, player)
    return VoteControl(
        game_id=context.game.pk,
        options=tuple((str(seat), names[seat]) for seat in ask.targets),
        selected=next((str(seat) for seat in ask.targets if str(seat) == request.POST.get("vote_for")), ""),
        standing=names[standing.targets[0]] if standing else "",
        is_final=bool(standing and standing.final),
        offers=tuple(
            Offer(
                ballot.value,
                names[ballot.seat],
                ballot.is_red or bool(standing and ballot.seat not in standing.targets),
            )
            for ballot in (question.offers if question else ())
        ),
        may_go_without=bool(question and question.may_go_without),
    )


def final_marks(context: GameContext, posts: Sequence[Post]) -> dict[str, SafeString]:
    """A second blue vote is final too, so a post's own colour does not tell."""
    if not (votes := {post.pk for post in posts if post.is_vote}):
        return {}
    entries, post_ids = context.view().entries, context.history.post_ids
    final = {post_ids[entry.position] for entry in entries if isinstance(entry.event, Answered) and entry.event.final}
    marked = [post_id for post_id in votes if post_id in final]
    return dict.fromkeys(marked, render_to_string("games/panels/final_vote.html")) if marked else {}


def _question(request: HttpRequest, context: GameContext, player: Player) -> AskedBack | None:
    """Why the post in this request came back, if it was for its vote."""
    if request.method == "POST":
        with suppress(NotAllowed):
            try:
                ballot_in(context, player, request.POST.get("text", ""), request.POST.dict())
            except AskedBack as question:
                return question
    return None
