"""The roles of Mafia, and who has won."""

from game_core.ruleset import ANY_NUMBER, Role, roles_of_side
from game_core.setup import Setup

CITIZENS, MAFIA = "citizens", "mafia"
ROLES = (
    Role("citizen", CITIZENS, ANY_NUMBER),
    Role("mafioso", MAFIA, ANY_NUMBER),
    Role("protector", CITIZENS),
    Role("investigator", CITIZENS),
)
MAFIA_ROLES = roles_of_side(ROLES, MAFIA)


def mafia_roles(setup: Setup) -> tuple[str, ...]:
    """Return the roles that share the mafia's room, kill and head count: all on its side, a leader's own too."""
    return (*MAFIA_ROLES, *(role.id for role in setup.custom_roles if role.side == MAFIA))


def side_ahead(setup: Setup, mafiosi: int, players: int) -> str | None:
    rest = players - mafiosi
    if mafiosi == 0:
        return CITIZENS if rest else None
    return MAFIA if mafiosi > rest or (mafiosi == rest and setup.options["parity"]) else None
