from django import template

from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.games.threads.owners import ThreadKind
from werewolf.practice.guide import Guide, guide_for

register = template.Library()


@register.simple_tag
def practice_guide(game: Game, user: User, thread_kind: str) -> Guide:
    return guide_for(GameContext(game), user, is_in_private=thread_kind == ThreadKind.SEAT.name)
