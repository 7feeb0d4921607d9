"""The log of what the leaders did, and telling those whom it concerns."""

from django.utils import translation
from django.utils.functional import Promise

from forum import actions as forum
from forum.models import Persona, Post
from forum.notifications import Kind, notify
from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.games.models import Ruling
from werewolf.games.results import narration, private_results

LONGEST_REASON = 500


def log_ruling(
    context: GameContext,
    leader: Persona,
    kind: str,
    text: str,
    reason: str = "",
    seat: int | None = None,
    about: int | None = None,
) -> None:
    """Records a ruling.

    Call it before the ruling is carried out, so that it is filed under the phase in which it was made.
    """
    game = context.game
    phase = context.view().phase.number if game.started_at else 0
    Ruling.objects.create(
        game=game, leader=leader, kind=kind, phase=phase, seat=seat, text=text, reason=reason, about=about
    )


def tell_everyone(context: GameContext, text: str, reason: str) -> None:
    """Posts a notice in the game thread, or until that opens under the sign-up. Give `text` in the game's language."""
    game = context.game
    if game.started_at:
        narration.post_announcement(context, text, reason=reason)
        return
    with translation.override(game.language):
        facts = [private_results.leaders_reason(reason)] if reason else []
    forum.publish(game.signup_thread, game.narrator, text, style=Post.Style.NOTICE, facts=facts)


def tell_outsider(context: GameContext, user: User, text: Promise, reason: str, url: str = "") -> None:
    """Tells someone who has no seat's thread."""
    game = context.game
    with translation.override(user.language):
        subject = f"{game.title}: {text} {private_results.leaders_reason(reason)}"
    notify(user, Kind.MESSAGE, url=url or game.get_absolute_url(), subject=subject)
