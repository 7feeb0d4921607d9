"""Words that mean the same in more than one ruleset."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from werewolf.rulebook.terms import AskWords, CauseWords, Cues, Sentences, SideWords

DEALT = Sentences(_("Your role: {role}."), _("{name} is dealt a role: {role}."))
ROLE_LEARNED = Sentences(
    _("You learn the role of {subject}: {role}."), _("{name} learns the role of {subject}: {role}.")
)
WOLVES = SideWords(pgettext_lazy("side", "the wolves"), _("The wolves have won."))

VOTE = AskWords(
    pgettext_lazy("ask", "Vote"),
    _("Who should hang?"),
    pgettext_lazy("button", "Vote"),
    _("Your vote: {names}."),
    _("{name} votes for {names}."),
    Cues(("vote",), akin=("kill",)),
    is_ballot=True,
)
PROTECT = AskWords(
    pgettext_lazy("ask", "Protection"),
    _("Who do you protect tonight?"),
    pgettext_lazy("button", "Protect"),
    _("You protect {names}."),
    _("{name} protects {names}."),
    Cues(("protect",)),
)

HANGED = CauseWords(pgettext_lazy("cause", "hanged"), _("{name} ({role}) was hanged."), story="hanged")
REMOVED = CauseWords(pgettext_lazy("cause", "removed from the game"), _("{name} ({role}) was removed from the game."))
NO_DEATH = {
    "no_votes": _("No votes were cast, so nobody hangs."),
    "quiet_night": _("Nobody died in the night."),
}
NIGHT_REASONS = {
    "protected": _("{target} survives, protected by {by}."),
    "died_before_result": _("{by} dies first, and so learns nothing about {target}."),
}
DAY_OUTCOMES = {"hanged": _("Someone is hanged"), "nobody_hanged": _("Nobody is hanged")}
NO_HANGING = dict.fromkeys(("no_votes", "tie", "too_few_votes"), "nobody_hanged")
QUIET_NIGHT = _("Nobody dies")
