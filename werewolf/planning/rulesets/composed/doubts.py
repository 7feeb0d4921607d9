"""Says why a line of a role list is not understood."""

from django.utils.translation import gettext_lazy as _

from game_core import SetupError
from game_core.rulesets.composed import ROLES, CardFlaw
from game_core.rulesets.composed.cards import ONLY_FOR
from werewolf.games.reading.rulesets.cards import Doubt
from werewolf.rulebook import Wording
from werewolf.rulebook.wording import listed

DOUBTS = {
    Doubt.NO_CARD: _("These words do not make a card that the site knows."),
    Doubt.NO_SIDE: _("More than one side can have this role. Write its side in front of it."),
    Doubt.TWO_SIDES: _("This line names more than one side."),
    Doubt.MAYOR: _("A mayor is elected, not dealt. Take this line out, and tick “{option}” under Options."),
    Doubt.ONE_OR_SEVERAL: _("This could be one card or several. Give each card a line of its own, with its side."),
}


def why_unread(words: Wording, doubt: Doubt | SetupError) -> str:
    if isinstance(doubt, Doubt):
        return DOUBTS[doubt].format(option=words.rulebook.options["mayor"].label)
    if doubt.code == CardFlaw.WRONG_FACTION:
        sides = ONLY_FOR[ROLES[str(doubt.params["word"])].effects[0]]
        return _("Only these sides can have this role: {sides}.").format(sides=listed(map(words.side, sides)))
    return words.refusal(doubt)
