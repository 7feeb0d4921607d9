"""The rulebooks, listed by hand."""

from werewolf.rulebook.rulesets.composed import COMPOSED, with_own_words
from werewolf.rulebook.rulesets.mafia import MAFIA
from werewolf.rulebook.rulesets.one_night import ONE_NIGHT
from werewolf.rulebook.rulesets.weerwolven import WEERWOLVEN
from werewolf.rulebook.terms import AnnouncedGame, Rulebook

RULEBOOKS: dict[str, Rulebook] = {rulebook.id: rulebook for rulebook in (WEERWOLVEN, MAFIA, ONE_NIGHT, COMPOSED)}


def rulebook_for(game: AnnouncedGame, *, renamed: bool = True) -> Rulebook:
    """Returns this game's words and stories. `RULEBOOKS` is only the list of what can be announced."""
    if game.ruleset == COMPOSED.id:
        has_own_words = game.role_names or game.side_names or game.flavour
        return with_own_words(game) if renamed and has_own_words else COMPOSED
    return RULEBOOKS[game.ruleset]
