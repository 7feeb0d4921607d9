"""The button that stands in for the clock."""

from django.db import transaction
from django.utils import translation

from forum.models import Post
from game_core import Pace
from game_core.events import StepClosed
from werewolf.accounts.models import User
from werewolf.games import progress
from werewolf.games.models import Game
from werewolf.games.village import Village, lock_village
from werewolf.practice import bots

MOST_STEPS = 200  # No game of bots is nearly this long, but no request may run for ever.


@transaction.atomic
def move_on(game_id: str, user: User, step: int, *, to_the_end: bool = False) -> Village:
    """Closes the step with this serial, and goes on to its result unless he is asked something on the way.

    For any other step it does nothing, so that a second click costs no round.
    """
    village = lock_village(game_id)
    game = village.game
    if game.status != Game.Status.RUNNING or village.view().step.serial != step:
        return village
    with translation.override(game.language):
        for _step in range(MOST_STEPS):
            bots.take_turns(village, last_call=True)
            progress.close_step(village)
            if game.is_over or is_asked_in_between(village, user):
                break
            if village.view().step.pace in (Pace.DAY, Pace.NIGHT) and not (to_the_end and is_out(village, user)):
                break
        bots.take_turns(village)
    return village


def story_after(village: Village, step: int | None) -> Post:
    """The first story since the step with this serial closed, or else the latest."""
    stories = village.square.posts.filter(style=Post.Style.STORY).order_by("number")
    closes = [entry.position for entry in village.view().entries if step and entry.event == StepClosed(step)]
    told_since = {post_id for post_id in village.history.post_ids[closes[0] :] if post_id} if closes else set()
    return stories.filter(pk__in=told_since).first() or stories.latest("number")


def is_asked_in_between(village: Village, user: User) -> bool:
    """Whether a tie-break or a shot waits for him."""
    player = village.player_of(user)
    return bool(player and village.view().step.pace in (Pace.GAP, Pace.SHOT) and village.view(player.seat).asks)


def is_out(village: Village, user: User) -> bool:
    """He leads, or he is dead with nothing left to do."""
    player = village.player_of(user)
    return player is None or not (player.seat in village.view().alive or village.view(player.seat).asks)
