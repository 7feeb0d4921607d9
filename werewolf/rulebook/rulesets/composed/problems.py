"""Words what can be wrong with a composed setup, and why an action fails or an outcome falls as it does."""

from django.utils.translation import gettext_lazy as _

from game_core import Why
from game_core.rulesets.composed import CardFlaw
from werewolf.rulebook.terms import Text

REFUSALS: dict[str, Text] = {
    Why.TARGET_BARRED: _("You named {target} last time, and must choose someone else now."),
    CardFlaw.NO_FACTION: _("The card “{card}” does not start with a side."),
    CardFlaw.UNKNOWN_WORD: _("There is no role or modifier called “{word}”."),
    CardFlaw.MODIFIER_WITHOUT_ROLE: _("On the card “{card}”, no role follows “{word}”."),
    CardFlaw.MODIFIER_DOES_NOT_FIT: _("On the card “{card}”, “{word}” does not fit its role."),
    CardFlaw.WORD_TWICE: _("The card “{card}” has “{word}” once too often."),
    CardFlaw.WRONG_FACTION: _("The side of the card “{card}” cannot have “{word}”."),
    CardFlaw.MILLER_AND_GODFATHER: _("The card “{card}” cannot be both a miller and a godfather."),
    CardFlaw.CARD_TOO_LONG: _("The card “{card}…” is too long."),
    CardFlaw.BAD_SLOT: _("The alternatives of one draw need the same number of cards, and each a weight above 0."),
    CardFlaw.TOO_MANY_DECKS: _("The alternatives make more than {word} different decks."),
    CardFlaw.BAD_SEATING: _("The card “{card}” cannot be given to that seat."),
    CardFlaw.ROLE_NOT_LISTED: _("The card “{card}” has “{word}”, which is not among the possible roles."),
    CardFlaw.NEEDS_REVIEW: _("A closed setup with a role of your own needs you to review each night. Switch that on."),
}

WARNINGS: dict[str, Text] = {
    "role_never_usable": _("A role can never work with these modifiers."),
    "alone_in_room": _("A mason, neighbor or lover has nobody to share the room with."),
    "backup_without_source": _("A backup has nobody to take a role from."),
    "enabler_without_role": _("Nobody has the role that an enabler keeps working."),
    "traitor_without_team": _("A traitor has no side to work for."),
    "nothing_to_find": _("A seer looks for werewolves, and there are none."),
    "no_cop_to_fool": _("A framer, miller or godfather has no cop to fool."),
    "witch_without_victim": _("Without werewolves or mafia, a witch has nobody to heal."),
    "encryptor_not_needed": _("An encryptor adds nothing while all rooms are open by day."),
}

FAILURES: dict[str, Text] = {
    "blocked": _("It is blocked."),
    "cancelled": _("The leader cancels it."),
    "commuter": _("It fails: the target is out of town."),
    "ascetic": _("It fails: the target is an ascetic."),
    "stopped": _("It fails: actions on the target are stopped."),
    "loyal": _("It fails: the target is of another side."),
    "disloyal": _("It fails: the target is of the same side."),
    "lazy": _("It fails: the threats are down to one player."),
    "enabler_dead": _("It fails: the role's enabler is dead."),
    "clash": _("It fails: another such action names the same player."),
}

REASONS: dict[str, Text] = {
    "blocked": _("{by} blocks {target}."),
    "moved": _("{by} moves an action by {target}."),
    "paranoid_fired": _("{by} fires at a visitor: {target}."),
    "shielded": _("{by} draws a kill that was meant for {target}."),
    "hid": _("{target} is in hiding, and escapes a kill."),
    "saved": _("{by} saves {target} from a kill."),
    "vest_held": _("{target} is bulletproof, and survives a kill by {by}."),
    "killed": _("{by} kills {target}."),
    "cured": _("{by} cures {target} of poison."),
    "died_guarding": _("{target} dies guarding {by}."),
    "died_weak": _("{target} is weak, and dies of acting on {by}."),
    "died_of_poison": _("{target} dies of poison."),
    "died_with_host": _("{target} dies in hiding with {by}."),
    "died_with_babysitter": _("{target} dies with the babysitter, {by}."),
    "died_of_bomb": _("{target} dies of a bomb: {by}."),
    "died_by_ruling": _("{target} dies by the leader's ruling."),
    "recruited": _("{by} recruits {target}."),
    "not_recruitable": _("{by} cannot recruit {target}."),
}
