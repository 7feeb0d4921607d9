"""The roles of One Night and their sides."""

from game_core.ruleset import ANY_NUMBER, Role, roles_of_side

VILLAGE, WOLVES, TANNER = "village", "wolves", "tanner"
ROLES = (
    Role("wolf", WOLVES, (0, 1, 2)),
    Role("minion", WOLVES),
    Role("mason", VILLAGE, (0, 2)),
    Role("seer", VILLAGE),
    Role("robber", VILLAGE),
    Role("troublemaker", VILLAGE),
    Role("drunk", VILLAGE),
    Role("tanner", TANNER),
    Role("hunter", VILLAGE),
    Role("villager", VILLAGE, ANY_NUMBER),
)
WITH_THE_WOLVES = roles_of_side(ROLES, WOLVES)
