"""What the newcomer is told to do next, from his own view."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game_core import View
from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.games.deadlines.reminders import open_questions
from werewolf.practice.moving import is_out


@dataclass(frozen=True)
class Guide:
    text: str
    step: int
    is_waiting: bool = False  # For his answer, so moving on is the lesser button.
    may_run_to_the_end: bool = False
    has_role: bool = False


def guide_for(context: GameContext, user: User, *, is_in_private: bool) -> Guide:
    player, step = context.player_of(user), context.view().step.serial
    if context.game.is_over:
        return Guide(
            _("That was a whole game. A real one goes the same way, with people and a deadline each day."), step
        )
    if player is None:
        text = _("You lead. The desk shows every role and answer. Write a story there if you like, then move on.")
        return Guide(text, step, may_run_to_the_end=True)
    if is_out(context, user):
        return Guide(_("You are dead, and the bots play on. Watch, or skip to the end."), step, may_run_to_the_end=True)
    seen = context.view(player.seat)
    if open_questions(seen):
        return Guide(_what_is_asked(context, seen, is_in_private), step, is_waiting=True, has_role=True)
    if seen.asks:
        return Guide(
            _("Your choice is in. A real game would now wait for the deadline; here you move on."), step, has_role=True
        )
    return Guide(_("You have nothing to do right now. Move on to see what happens."), step, has_role=True)


def _what_is_asked(context: GameContext, seen: View, is_in_private: bool) -> str:
    asks = open_questions(seen)
    if any(ask.public for ask in asks):
        if context.has_free_votes:
            return _("Vote in the game thread: write “Vote: Anna” in bold or on a line of its own, or use the button.")
        return _("Vote in the game thread, with a name in blue. Whoever does not vote is out of the game.")
    if is_in_private:
        return _("Answer here, with the buttons or in your own words. Then move on.")
    if any(ask.id == seen.phase.ballot for ask in asks):
        return _("Look at your role and read what the bots say. Then vote, in your private thread with the leader.")
    return _("A question waits in your private thread with the leader. Answer it, then move on.")
