"""The rules of a composed game. No line depends on a deck that is secret."""

from django.utils.translation import gettext_lazy as _

from game_core import Setup
from game_core.rulesets.composed.day import most_double_voters
from werewolf.rulebook.terms import Rule, RuleGroup


def _has_no_election(setup: Setup) -> bool:
    return not setup.options.get("mayor")


_DAY = (
    Rule(_("The game opens with a day."), option=("start", "day"), when=_has_no_election),
    Rule(
        _("First a mayor is elected, whose vote counts twice. A mayor who dies names the next."), option=("mayor", True)
    ),
    Rule(
        _("Vote in the game thread: write “Vote: Anna” in bold or on a line of its own, or use the button."),
        option=("ballot", "public"),
    ),
    Rule(_("Vote in your private thread. Only the totals are shown, at the deadline."), option=("ballot", "secret")),
    Rule(_("You may vote for nobody, and change or take back your vote.")),
    Rule(_("You may vote for yourself."), option=("self_vote", True)),
    Rule(_("In this game a role's vote may count twice. That shows only in the final count."), when=most_double_voters),
    Rule(
        _("In a public vote, the day ends as soon as more than half of the living agree."),
        option=("majority", True),
        when=lambda setup: setup.options.get("ballot") != "secret",
    ),
    Rule(_("At the deadline the most votes decide."), option=("at_deadline", "plurality")),
    Rule(_("Without a majority of the living, nobody hangs."), option=("at_deadline", "nobody")),
    Rule(_("On a tie, nobody hangs."), option=("tie", "nobody")),
    Rule(_("A tie is broken at random."), option=("tie", "lot")),
    Rule(_("You can only post in private rooms at night."), option=("day_talk", False)),
)

_NIGHT = (
    Rule(_("The game opens with a night."), option=("start", "night"), when=_has_no_election),
    Rule(_("A night follows the election."), option=("start", "night"), when=lambda setup: setup.options.get("mayor")),
    Rule(
        _(
            "The game thread is closed. You use one ability a night, besides your side's kill. Your last "
            "choice counts, and costs a use even if it fails."
        )
    ),
    Rule(
        _(
            "Whatever changes an action comes before it: first swaps and blocks, then kills against saves, then "
            "results. Dying stops no action."
        )
    ),
    Rule(
        _("After the deadline there is a late step for a witch ({gap}). It runs even if no witch is alive."),
        option=("late_step", True),
    ),
    Rule(_("The leader reviews each night before its results are posted."), option=("review", True)),
    Rule(_("Results come at dawn. Nobody is told that they were blocked, moved or saved.")),
)

_WINNING = (
    Rule(_("When a player dies, their role is revealed."), option=("reveal", "card")),
    Rule(_("When a player dies, only their side is revealed."), option=("reveal", "faction")),
    Rule(_("When a player dies, nothing is revealed."), option=("reveal", "nothing")),
    Rule(
        _(
            "Mafia, werewolves, a cult and each serial killer are threats. The town wins when none is left; the "
            "last threat wins with half of the living."
        )
    ),
    Rule(
        _(
            "Two lovers of different sides win if they are the last two alive. After six phases without a death, "
            "no side wins."
        )
    ),
    Rule(_("The dead win with their side.")),
)

RULE_TEXTS = (RuleGroup(_("The day"), _DAY), RuleGroup(_("The night"), _NIGHT), RuleGroup(_("Winning"), _WINNING))
