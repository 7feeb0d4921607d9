"""What the roles of a composed game add to an ask: uses left, an effect at once, and a messenger's text."""

import re

from game_core import Ask, View
from game_core.rulesets.composed import ROLES, Effect, ability_behind, situation_of
from werewolf.games.context import GameContext

LONGEST_TEXT = 500
_QUOTE = re.compile(r"\[quote\](.*)\[/quote\]", re.DOTALL | re.IGNORECASE)


def uses_left(context: GameContext, seen: View, ask: Ask) -> int | None:
    """Returns how often a seat can still use the role behind an ask; None if there is no limit."""
    if not context.is_composed or seen.seat is None:
        return None
    now = situation_of(seen)
    ability = ability_behind(now, seen.seat, ask.id)
    return now.uses_left(seen.seat, ability) if ability else None


def acts_at_once(context: GameContext, seen: View, ask: str) -> bool:
    """Whether an answer takes effect in the middle of its step, as a day's role does, or a shot that it raises."""
    if not context.is_composed or seen.step.ends_when_answered:
        return False
    is_shot = any(each.id == ask and each.posthumous for each in seen.asks)
    return is_shot or (seen.phase.is_day and ask != seen.phase.ballot)


def carries_text(context: GameContext, ask: str) -> bool:
    return context.is_composed and ask in ROLES and Effect.MESSAGE in ROLES[ask].effects


def with_text(message: str, text: str) -> str:
    return f"{message}\n[quote]{text.strip()}[/quote]" if text.strip() else message


def text_in(message: str) -> str:
    """Returns the text that a messenger sends along, which is the quote in his message, as one line."""
    start = message.lower().find("[quote]")
    found = _QUOTE.match(message, start) if start >= 0 else None
    return " ".join(found[1].split())[:LONGEST_TEXT] if found else ""
