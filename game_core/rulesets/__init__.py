"""The rulesets, listed by hand."""

from game_core.refusals import Flaw, SetupError
from game_core.ruleset import Ruleset
from game_core.rulesets.composed import Composed
from game_core.rulesets.mafia import Mafia
from game_core.rulesets.one_night import OneNight
from game_core.rulesets.table import TableGame
from game_core.rulesets.weerwolven import Weerwolven
from game_core.setup import Setup

RULESETS: dict[str, Ruleset] = {
    rules.id: rules for rules in (Weerwolven(), Mafia(), OneNight(), TableGame(), Composed())
}


def rules_for(setup: Setup) -> Ruleset:
    """Return the rules of the game with this setup. `RULESETS` is only the list of what can be announced."""
    if setup.ruleset not in RULESETS:
        raise SetupError(Flaw.UNKNOWN_RULESET, ruleset=setup.ruleset)
    return RULESETS[setup.ruleset]
