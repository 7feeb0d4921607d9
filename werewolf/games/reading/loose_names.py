"""Finds the player whom the words after a typed "Vote:" mean, when they are not a whole name."""

import re
from itertools import pairwise

from werewolf.games.reading.player_names import Names, PlayerNames
from werewolf.games.reading.tokens import Token


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


PAUSE = re.compile(r"[\n,;:!?(…]|\.\.|\.\s|\s[-–—]|[–—]")
REASON = word_set("for because cause cuz since as until till unless if so want omdat weil denn wegen bo za poniewaz")
_EXCEPT = word_set("not but except anyone whoever everyone everybody niet behalve nicht ausser nie")
_VAGUE = word_set("guy one mr mrs ms dr sir scum town mafia")  # Part of a name only when nothing else is typed.
_POINTING = word_set("above below after before behind with against voting attacking defending")  # "The one above Ann"
_OWN_THINGS = word_set("slot spot seat replacement ass butt")  # "Ann's slot" is Ann, and "Ann's partner" is not.
NO_NAME = _VAGUE | word_set(
    """the a an that this it is in on of to my you him her them all now again mod moderator
    wagon please here out de het der die das den no yes and or with"""
)


def loosely_named(tokens: list[Token], start: int, players: PlayerNames, is_certain: bool) -> tuple[Names, int]:
    """Whom the words up to the first pause or reason mean, and where those words end."""
    end = start
    while (token := tokens[end]).word and end < start + 6:
        is_title = end > start and tokens[end - 1].word in NO_NAME
        if end > start and ((PAUSE.search(token.gap) and not is_title) or "/" in token.gap):
            break
        if end > start and token.word in REASON | {"or", "and", "oder", "but", "not"}:
            break
        end += 1
    if tokens[start].word in _EXCEPT or _points_elsewhere(tokens[start:end]):
        return (), end
    lookups = [players.shortened, players.misspelt, players.nicknamed] if is_certain else [players.shortened]
    if end == start + 1 and tokens[start].word in _VAGUE:
        return players.shortened(tokens[start].typed), end
    runs = [tokens[start:stop] for stop in range(end, start, -1)]
    for run in (run for run in runs if not NO_NAME.issuperset(token.word for token in run) or run[0].typed.isupper()):
        typed = "".join(token.word.upper() if token.typed.isupper() else token.typed for token in run)
        for lookup in lookups if run is runs[0] or len(run) == 1 else lookups[:2]:
            if found := lookup(re.sub(r"['’]s$|\W", "", typed)):
                return found, end
    later = [token for token in tokens[start + 1 : end] if is_certain and token.word not in NO_NAME]
    fitting = (players.shortened(token.typed) or players.misspelt(token.typed) for token in later)
    return tuple(dict.fromkeys(name for names in fitting for name in names)), end


def _points_elsewhere(tokens: list[Token]) -> bool:
    """Whether the words describe one player by another: "Ann's partner", "the one above Ann"."""
    is_described = tokens[:1] and tokens[0].word in NO_NAME and _POINTING.intersection(each.word for each in tokens)
    owned = (thing for owner, thing in pairwise(tokens) if owner.typed.endswith(("'s", "’s")))
    return bool(is_described) or any(thing.typed.islower() and thing.word not in _OWN_THINGS for thing in owned)
