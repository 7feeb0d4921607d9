"""Moves a practice game on when its player asks, since it has no deadlines."""

from django.db import transaction
from django.utils import translation

from forum.models import Post
from game_core import Pace
from game_core.events import StepClosed
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game
from werewolf.games.results import progress
from werewolf.practice import bots

MOST_STEPS = 200  # No game of bots is nearly this long, but no request may run for ever.


@transaction.atomic
def move_on(game_id: str, user: User, step: int, *, to_the_end: bool = False) -> GameContext:
    """Closes the step with this serial, and goes on to its result unless he is asked something on the way.

    For any other step it does nothing, so that a second click costs no round.
    """
    context = lock_game(game_id)
    game = context.game
    if game.status != Game.Status.RUNNING or context.view().step.serial != step:
        return context
    with translation.override(game.language):
        for _step in range(MOST_STEPS):
            bots.take_turns(context, last_call=True)
            if not game.is_over:  # An answer can end it.
                progress.close_step(context)
            if game.is_over or is_asked_in_between(context, user):
                break
            if context.view().step.pace in (Pace.DAY, Pace.NIGHT) and not (to_the_end and is_out(context, user)):
                break
        bots.take_turns(context)
    return context


def story_after(context: GameContext, step: int | None) -> Post:
    """The first story since the step with this serial closed, or else the latest."""
    stories = context.game_thread.posts.filter(style=Post.Style.STORY).order_by("number")
    closes = [entry.position for entry in context.view().entries if step and entry.event == StepClosed(step)]
    told_since = {post_id for post_id in context.history.post_ids[closes[0] :] if post_id} if closes else set()
    return stories.filter(pk__in=told_since).first() or stories.latest("number")


def is_asked_in_between(context: GameContext, user: User) -> bool:
    """Whether a tie-break or a shot waits for him."""
    player = context.player_of(user)
    return bool(player and context.view().step.pace in (Pace.GAP, Pace.SHOT) and context.view(player.seat).asks)


def is_out(context: GameContext, user: User) -> bool:
    """Whether he only watches: he leads, or he is dead with nothing left to do."""
    player = context.player_of(user)
    return player is None or not (player.seat in context.view().alive or context.view(player.seat).asks)
