"""What moderators can do to a game: change its title and, until it is dealt, call it off."""

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.actions.boards import set_title
from forum.models import Post, Thread
from forum.policy import NotAllowed
from werewolf.games.context import lock_game
from werewolf.games.models import Game
from werewolf.games.results import progress

LONGEST_TITLE = 120


@transaction.atomic
def follow_title(game_id: str, renamed: Thread) -> None:
    """Gives a game, and both its public threads, the title that one of those has just got."""
    game = lock_game(game_id).game
    with translation.override(game.language):
        before, _title, after = _("Sign-up: {title}").partition("{title}")
    game.title = renamed.title.removeprefix(before).removesuffix(after)
    if len(game.title) > LONGEST_TITLE:
        raise NotAllowed(_("A game's title can have at most %(limit)d characters.") % {"limit": LONGEST_TITLE})
    game.save(update_fields=["title"])
    for thread, title in ((game.signup_thread, before + game.title + after), (game.thread, game.title)):
        if thread:
            set_title(thread, title, fixed=renamed.title_fixed)


@transaction.atomic
def call_off(game_id: str, reason: str) -> None:
    context = lock_game(game_id)
    game = context.game
    if game.status != Game.Status.SIGNUP:
        raise NotAllowed(_("Only a game that is still open for sign-up can be cancelled here."))
    progress.finish(context, cancelled=True)
    with translation.override(game.language):
        text = _("A moderator has cancelled the game.")
    forum.publish(game.signup_thread, game.narrator, text, style=Post.Style.NOTICE, facts=reason.splitlines())
