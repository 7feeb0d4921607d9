"""The roles of Mafia, and who has won."""

from game_core.ruleset import ANY_NUMBER, Role
from game_core.setup import Setup

CITIZENS, MAFIA = "citizens", "mafia"
ROLES = (
    Role("citizen", CITIZENS, ANY_NUMBER),
    Role("mafioso", MAFIA, ANY_NUMBER),
    Role("protector", CITIZENS),
    Role("investigator", CITIZENS),
)


def mafia_roles(setup: Setup) -> tuple[str, ...]:
    """A leader's own role on the mafia's side is a full member: in its room, its kill and its count."""
    return ("mafioso", *(role.id for role in setup.custom_roles if role.side == MAFIA))


def side_ahead(setup: Setup, mafiosi: int, players: int) -> str | None:
    rest = players - mafiosi
    if mafiosi == 0:
        return CITIZENS if rest else None
    return MAFIA if mafiosi > rest or (mafiosi == rest and setup.options["parity"]) else None
