"""The site's side of each forum ruleset: its words, house rules and stock stories. No models.

Every word comes out in the language that is active when it is asked for.
"""

from werewolf.rulebook.rulesets import RULEBOOKS, rulebook_for
from werewolf.rulebook.schedules import Schedule
from werewolf.rulebook.terms import HouseRules, Rulebook
from werewolf.rulebook.wording import Wording

__all__ = ["RULEBOOKS", "HouseRules", "Rulebook", "Schedule", "Wording", "rulebook_for"]
