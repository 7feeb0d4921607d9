"""The roles of Weerwolven, their sides, and who has won."""

from game_core.ruleset import ANY_NUMBER, Role, roles_of_side
from game_core.state import State

VILLAGE, WOLVES, LOVERS = "village", "wolves", "lovers"
ROLES = (
    Role("villager", VILLAGE, ANY_NUMBER),
    Role("wolf", WOLVES, ANY_NUMBER),
    Role("seer", VILLAGE),
    Role("wizard", VILLAGE),
    Role("wolfsbane", VILLAGE),
    Role("hunter", VILLAGE),
    Role("apprentice", VILLAGE),
    Role("cupid", LOVERS),
    Role("traitor", WOLVES),
    Role("witch", WOLVES),
    Role("evil_seer", WOLVES),
)
WITH_THE_WOLVES = roles_of_side(ROLES, WOLVES)
PACK = ("wolf",)  # these share the room and the meal, and do not vote; the rest of their side count for neither side
SEERS = ("seer", "evil_seer")
INHERITED = ("wizard", "seer", "witch", "traitor")


def lovers(state: State) -> tuple[int, ...]:
    return state.teams.get(LOVERS, ())


def lovers_live(state: State) -> bool:
    return any(seat not in state.dead for seat in lovers(state))


def side_of(state: State, seat: int) -> str | None:
    role = state.roles[seat]
    if seat in lovers(state):
        return LOVERS if lovers_live(state) else None
    if role == "cupid" and lovers_live(state):
        return LOVERS
    return WOLVES if role in WITH_THE_WOLVES else VILLAGE


def side_ahead(roles: list[str]) -> str | None:
    """Which of village and wolves has beaten the other, among players with these roles."""
    wolves = sum(role in PACK for role in roles)
    rest = sum(role not in WITH_THE_WOLVES for role in roles)
    if wolves == 0:
        return VILLAGE
    return WOLVES if wolves > rest else None


def winning_side(state: State) -> str | None:
    side = side_ahead([state.roles[seat] for seat in state.alive if side_of(state, seat) != LOVERS])
    return LOVERS if side and lovers_live(state) else side
