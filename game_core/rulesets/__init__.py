"""The rulesets, listed by hand."""

from game_core.ruleset import Ruleset
from game_core.rulesets.mafia import Mafia
from game_core.rulesets.one_night import OneNight
from game_core.rulesets.table import TableGame
from game_core.rulesets.weerwolven import Weerwolven

RULESETS: dict[str, Ruleset] = {rules.id: rules for rules in (Weerwolven(), Mafia(), OneNight(), TableGame())}
