"""The log of what the leaders did, and telling those whom it concerns."""

from django.utils import translation
from django.utils.functional import Promise

from forum import actions as forum
from forum.models import Persona, Post
from forum.notifications import Kind, notify
from werewolf.accounts.models import User
from werewolf.games import narration, telling
from werewolf.games.models import Ruling
from werewolf.games.village import Village

LONGEST_REASON = 500


def log_ruling(
    village: Village, leader: Persona, kind: str, text: str, reason: str = "", seat: int | None = None
) -> None:
    """Call it before the ruling is carried out, so that it is filed under the phase in which it was made."""
    game = village.game
    phase = village.view().phase.number if game.started_at else 0
    Ruling.objects.create(game=game, leader=leader, kind=kind, phase=phase, seat=seat, text=text, reason=reason)


def tell_everyone(village: Village, text: str, reason: str) -> None:
    """In the game thread, or until that opens under the sign-up. Give `text` in the game's language."""
    game = village.game
    if game.started_at:
        narration.proclaim(village, text, reason=reason)
        return
    with translation.override(game.language):
        facts = [telling.leaders_reason(reason)] if reason else []
    forum.publish(game.signup_thread, game.narrator, text, style=Post.Style.NOTICE, facts=facts)


def tell_outsider(village: Village, user: User, text: Promise, reason: str, url: str = "") -> None:
    """For someone without a seat's thread."""
    game = village.game
    with translation.override(user.language):
        subject = f"{game.title}: {text} {telling.leaders_reason(reason)}"
    notify(user, Kind.MESSAGE, url=url or game.get_absolute_url(), subject=subject)
