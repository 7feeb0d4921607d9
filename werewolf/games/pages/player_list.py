"""The living and the dead, with the roles that one viewer knows."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from forum.models import Persona
from game_core import Viewer
from game_core.rulesets.composed.events import DiedUnshown, FactionShown, MayorNamed
from werewolf.games.conduct import away
from werewolf.games.context import GameContext


class ListedPlayer(NamedTuple):
    persona: str
    name: str
    role: str
    is_bot: bool
    won: bool
    cause: str  # Of death.
    away: str


class PlayerList(NamedTuple):
    living: tuple[ListedPlayer, ...]
    dead: tuple[ListedPlayer, ...]  # In the order in which they died.


def player_list_of(context: GameContext, viewer: Viewer) -> PlayerList:
    seen, words = context.view(viewer), context.words
    roles, winners = seen.known_roles, seen.winners or ()

    mayor = named.seat if (named := seen.latest(MayorNamed)) else None
    factions = {each.seat: each.faction for each in seen.events(FactionShown)}
    factions |= {each.seat: each.faction for each in seen.events(DiedUnshown) if each.faction}

    def listed(seat: int) -> ListedPlayer:
        persona, death = context.seated[seat].persona, seen.dead.get(seat)
        role = words.role(roles[seat], seen.dealt.get(seat)) if seat in roles else ""
        if not role and (faction := factions.get(seat)):
            role = words.side(faction)
        cause = words.cause(death.cause) if death else ""
        if seat == mayor and not death:
            role = ", ".join(filter(None, (role, _("mayor"))))
        is_bot, absence = persona.kind == Persona.Kind.BOT, away.describe(context, context.seated[seat])
        return ListedPlayer(persona.pk, persona.name, role, is_bot, seat in winners, cause, absence)

    return PlayerList(tuple(map(listed, seen.alive)), tuple(map(listed, seen.dead)))
