"""The list and the button with which a player votes in the thread of a composed game."""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest

from forum.policy import NotAllowed
from game_core import Choice
from werewolf.games.answers import free_votes
from werewolf.games.answers.colour_votes import open_ballot
from werewolf.games.answers.free_votes import Option
from werewolf.games.context import GameContext
from werewolf.games.models import Player


class FreeVoteControl(NamedTuple):
    game_id: str
    options: tuple[Option, ...]  # Empty for a player without a vote.
    selected: str
    standing: str
    offers: tuple[Option, ...]  # Whom a post that has just come back may have meant.
    may_go_without: bool


def free_vote_control(request: HttpRequest, context: GameContext, player: Player) -> FreeVoteControl:
    ask, sent = open_ballot(context, player), request.POST
    options = free_votes.options_of(context, ask) if ask else ()
    meant: tuple[int, ...] = ()
    seems_to_vote = False
    with suppress(NotAllowed):
        try:
            choice: Choice | None = free_votes.choice_in(context, player, sent.get("text", ""), sent.dict())
            seems_to_vote = choice is not None
        except free_votes.UnclearVote as question:
            meant, seems_to_vote = question.seats, True
    return FreeVoteControl(
        game_id=context.game.pk,
        options=options,
        selected=next((each.value for each in options if each.value == sent.get("vote_for")), ""),
        standing=context.words.receipt(ask, ask.answer.targets) if ask and ask.answer else "",
        offers=tuple(each for each in options if each.value in map(str, meant)),
        may_go_without=seems_to_vote,
    )
