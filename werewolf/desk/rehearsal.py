"""A story as the players would read it, with real names in its blanks."""

import re
from typing import NamedTuple

from django.utils import translation

from forum import markup
from forum.actions.wording import read_unchecked
from game_core import LEADER
from werewolf.desk.forecast import coming_outcome
from werewolf.desk.storybook import ANY_OUTCOME
from werewolf.games.models import Game
from werewolf.games.signups import lists_of
from werewolf.games.village import Village
from werewolf.rulebook import Wording
from werewolf.rulebook.stories import Outcome, fill

_IN_BRACES = re.compile(r"\{[^{}\n]{1,30}\}")


class Rehearsal(NamedTuple):
    html: str
    unfilled: list[str]  # What looks like a blank, but is none.


def rehearse(village: Village, key: str, text: str) -> Rehearsal:
    game = village.game
    with translation.override(game.language):
        words = Wording(game.ruleset, _cast(village), game.role_names, game.custom_roles)
        filled = fill(text, words, _example(village, key))
    return Rehearsal(markup.render(read_unchecked(filled)[1]), list(dict.fromkeys(_IN_BRACES.findall(filled)))[:10])


def _cast(village: Village) -> list[str]:
    """Before the deal, those on the list; before there is a list, the leaders."""
    signed_up = (signup.account.username for signup in lists_of(village).playing)
    return village.names or [*signed_up, *(leader.name for leader in village.leaders)]


def _example(village: Village, key: str) -> Outcome:
    """The outcome that is on its way, or else one like it that befalls the first living player."""
    rulebook, seen = village.rulebook, village.view(LEADER)
    coming = coming_outcome(village) if village.game.status == Game.Status.RUNNING else None
    if coming and coming.victims and key in (coming.key, ANY_OUTCOME):
        return coming
    seat = next(iter(seen.alive), 0)
    if key == ANY_OUTCOME:
        key = next(iter(rulebook.outcomes[seen.phase.id]))
    if key in rulebook.causes:
        return Outcome(key, (seat,), (seen.roles.get(seat, rulebook.plain_role),), key)
    return Outcome(key, (seat,) if key == "survived" else ())
