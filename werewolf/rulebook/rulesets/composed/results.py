"""Words a private result. Its sentence depends on the finding or the effect behind its ask."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from game_core.rulesets.composed import ROLES, Effect, Finding
from game_core.rulesets.composed.catalogue import TOWN
from game_core.rulesets.composed.events import Told
from werewolf.rulebook.rulesets.composed.names import ROLE_NAMES
from werewolf.rulebook.terms import Text

if TYPE_CHECKING:
    from werewolf.rulebook.wording import Wording

YES_OR_NO: dict[Finding, tuple[Text, Text]] = {
    Finding.ALIGNMENT: (_("{subject} is town."), _("{subject} is not town.")),
    Finding.WEREWOLF: (_("{subject} is a werewolf."), _("{subject} is not a werewolf.")),
    Finding.VANILLA: (_("{subject} has no role."), _("{subject} has a role.")),
    Finding.VANILLA_TOWN: (_("{subject} is a vanilla townie."), _("{subject} is not a vanilla townie.")),
    Finding.GUN: (_("{subject} has a gun."), _("{subject} has no gun.")),
    Finding.HAS_KILLED: (_("{subject} has made a kill."), _("{subject} has not made a kill.")),
    Finding.IN_ROOM: (_("{subject} is in a room."), _("{subject} is not in a room.")),
    Finding.SHARES_ROOM: (
        _("{subject} shares a room with someone alive."),
        _("{subject} does not share a room with anyone alive."),
    ),
    Finding.VISITED_AT_ALL: (_("{subject} visited someone."), _("{subject} visited nobody.")),
    Finding.MOTION: (_("There was movement around {subject}."), _("There was no movement around {subject}.")),
}
LISTS: dict[Finding, Text] = {
    Finding.ROLES: _("The roles of {subject}: {found}."),
    Finding.VISITED: _("{subject} visited: {found}."),
    Finding.VISITED_WITH: _("{subject} used these actions: {found}."),
    Finding.VISITORS: _("The visitors of {subject}: {found}."),
    Finding.VISITORS_ASKS: _("The actions on {subject}: {found}."),
    Finding.VISITORS_ROLES: _("The roles that visited {subject}: {found}."),
}
NO_RESULT = _("You get no result on {subject}.")


def result(words: "Wording", told: Told) -> str:
    """Returns a result as it is said to the player who gets it."""
    role = ROLES[told.ask]
    subject = "" if told.subject is None else words.name(told.subject)
    if role.finds:
        return f"{words.ask(told.ask).label}: {_finding(words, role.finds, told, subject)}"
    match role.effects[0]:
        case Effect.GIFT:
            return str(_("Someone has left you fruit."))
        case Effect.MESSAGE:
            return str(_("A messenger has come to you."))
        case Effect.INTRODUCE:
            return _("{subject} visited you. Their side: {side}.").format(subject=subject, side=words.side(told.word))
        case Effect.CLEAN:
            return _("You learn the role of {subject}: {role}.").format(
                subject=subject, role=words.role(told.word or "")
            )
        case _:
            return str(_("The leader has a result for you."))


def _finding(words: "Wording", finds: Finding, told: Told, subject: str) -> str:
    if told.seats is not None:
        return LISTS[finds].format(subject=subject, found=words.names(told.seats))
    if told.ids is not None:
        names = [str(ROLE_NAMES[id][1] if id in ROLE_NAMES else words.ask(id).label) for id in told.ids]
        return LISTS[finds].format(subject=subject, found=", ".join(names) or pgettext("roles or actions", "none"))
    if told.flag is None and told.word is None:
        return NO_RESULT.format(subject=subject)
    yes, no = YES_OR_NO[finds]
    return (yes if told.flag or told.word == TOWN else no).format(subject=subject)
