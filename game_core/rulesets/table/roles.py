"""The eight roles, each with the trace that it leaves."""

from dataclasses import dataclass

from game_core.ruleset import ANY_NUMBER, Role, roles_of_side

VILLAGE, WOLVES = "village", "wolves"


@dataclass(frozen=True)
class Trace:
    sound: str
    chance: float
    radius: int  # 0 leaves it to the size of the table
    prefix: str  # of the settings that change the two numbers

    @property
    def chance_option(self) -> str:
        return f"{self.prefix}_chance"

    @property
    def radius_option(self) -> str:
        return f"{self.prefix}_radius"


@dataclass(frozen=True)
class TableRole(Role):
    trace: Trace | None = None


WOLF_TRACE = Trace("wolf", 0.5, 0, "trace")
ROLES = (
    TableRole("villager", VILLAGE, ANY_NUMBER),
    TableRole("wolf", WOLVES, ANY_NUMBER, WOLF_TRACE),
    TableRole("seer", VILLAGE, ANY_NUMBER, Trace("owl", 0.5, 1, "owl")),
    TableRole("protector", VILLAGE, ANY_NUMBER, Trace("clink", 0.25, 1, "clink")),
    TableRole("witch", VILLAGE, ANY_NUMBER, Trace("bubble", 0.5, 1, "bubble")),
    TableRole("listener", VILLAGE, ANY_NUMBER),
    TableRole("trail_layer", WOLVES, ANY_NUMBER, WOLF_TRACE),
    TableRole("silent_paw", WOLVES, ANY_NUMBER),
)
WOLF_ROLES = roles_of_side(ROLES, WOLVES)
TRACES = {role.id: role.trace for role in ROLES if role.trace}


def side_ahead(wolves: int, living: int) -> str | None:
    if not wolves:
        return VILLAGE
    return WOLVES if wolves >= living - wolves else None
