"""The living and the dead, with the roles that one viewer knows."""

from typing import NamedTuple

from forum.models import Persona
from game_core import Viewer
from werewolf.games.village import Village


class Villager(NamedTuple):
    persona: str
    name: str
    role: str
    is_bot: bool
    won: bool
    cause: str  # Of death.


class Roster(NamedTuple):
    living: tuple[Villager, ...]
    dead: tuple[Villager, ...]  # In the order in which they died.


def roster_of(village: Village, viewer: Viewer) -> Roster:
    seen, words = village.view(viewer), village.words
    roles, winners = seen.known_roles, seen.winners or ()

    def villager(seat: int) -> Villager:
        persona, death = village.seated[seat].persona, seen.dead.get(seat)
        role = words.role(roles[seat], seen.dealt.get(seat)) if seat in roles else ""
        cause = words.cause(death.cause) if death else ""
        return Villager(persona.pk, persona.name, role, persona.kind == Persona.Kind.BOT, seat in winners, cause)

    return Roster(tuple(map(villager, seen.alive)), tuple(map(villager, seen.dead)))
