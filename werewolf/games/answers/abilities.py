"""What the roles of a composed game add to an ask: uses left, an effect at once, a name and a messenger's text."""

import re
from copy import copy
from dataclasses import replace

from django.utils.text import capfirst

from forum.models import Post
from game_core import Ask, View
from game_core.rulesets.composed import ROLES, Effect, ability_behind, situation_of
from werewolf.games.context import GameContext
from werewolf.rulebook.rulesets.composed.asks import manual_ask
from werewolf.rulebook.rulesets.composed.cards import manual_key
from werewolf.rulebook.wording import Wording

LONGEST_TEXT = 500
_QUOTE = re.compile(r"\[quote\](.*)\[/quote\]", re.DOTALL | re.IGNORECASE)


def uses_left(context: GameContext, seen: View, ask: Ask) -> int | None:
    """Returns how often a seat can still use the role behind an ask; None if there is no limit."""
    if not context.is_composed or seen.seat is None:
        return None
    now = situation_of(seen)
    ability = ability_behind(now, seen.seat, ask.id)
    return now.uses_left(seen.seat, ability) if ability else None


def own_words(context: GameContext, seen: View) -> Wording:
    """Returns the words for one seat's eyes, in which the ask of its manual role has the leader's name for it."""
    words, game = context.words, context.game
    card = situation_of(seen).cards.get(seen.seat) if context.is_composed and seen.seat is not None else None
    for ability in card.held if card else ():
        if name := game.role_names.get(manual_key(ability)):
            words, asks = copy(words), {**words.rulebook.asks, ability.role: manual_ask(capfirst(_as_label(name)))}
            words.rulebook = replace(words.rulebook, asks=asks)
    return words


def _as_label(name: str) -> str:
    """A label goes into sentences with blanks, and those into markup."""
    return re.sub(r"[\[\]{}]", "", name)


def acts_at_once(context: GameContext, seen: View, ask: str) -> bool:
    """Whether an answer takes effect in the middle of its step, as a day's role does, or a shot that it raises."""
    if not context.is_composed or seen.step.ends_when_answered:
        return False
    is_shot = any(each.id == ask and each.posthumous for each in seen.asks)
    return is_shot or (seen.phase.is_day and ask != seen.phase.ballot)


def carries_text(context: GameContext, ask: str) -> bool:
    return context.is_composed and ask in ROLES and Effect.MESSAGE in ROLES[ask].effects


def standing_text(context: GameContext, seen: View, ask: Ask) -> str:
    """Returns the text that goes with a messenger's answer as it stands."""
    if ask.answer is None or seen.seat is None or not carries_text(context, ask.id):
        return ""
    given = [each.position for each in seen.entries if each.phase == seen.phase.number and each.event == ask.answer]
    posts = Post.objects.filter(pk__in=[context.history.post_ids[position] for position in given])
    sent = posts.filter(thread=context.seated[seen.seat].thread_id).order_by("number").last()
    return text_in(sent.source) if sent else ""


def with_text(message: str, text: str) -> str:
    return f"{message}\n[quote]{text.strip()}[/quote]" if text.strip() else message


def text_in(message: str) -> str:
    """Returns the text that a messenger sends along, which is the quote in his message, as one line."""
    start = message.lower().find("[quote]")
    found = _QUOTE.match(message, start) if start >= 0 else None
    return " ".join(found[1].split())[:LONGEST_TEXT] if found else ""
