"""The rulebooks, listed by hand."""

from werewolf.rulebook.rulesets.mafia import MAFIA
from werewolf.rulebook.rulesets.one_night import ONE_NIGHT
from werewolf.rulebook.rulesets.weerwolven import WEERWOLVEN
from werewolf.rulebook.terms import Rulebook

RULEBOOKS: dict[str, Rulebook] = {rulebook.id: rulebook for rulebook in (WEERWOLVEN, MAFIA, ONE_NIGHT)}
