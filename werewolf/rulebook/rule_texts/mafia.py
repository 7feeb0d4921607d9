from django.utils.translation import gettext_lazy as _

from werewolf.rulebook.terms import Rule, RuleGroup

_NIGHT = (
    Rule(_("The game opens with a night."), option=("start", "night")),
    Rule(
        _(
            "The game thread is closed. The mafia may name any living player, one of its own too; if it stays silent, "
            "nobody dies. Night choices go to the leader, in your private thread."
        )
    ),
    Rule(_("The protected player survives the attack."), ("protector",)),
    Rule(_("The investigator gets an answer at dawn, but only if still alive."), ("investigator",)),
    Rule(_("At dawn a dead victim is named with their role, and a surviving one without it.")),
)

_DAY = (
    Rule(_("The game opens with a day."), option=("start", "day")),
    Rule(_("You vote in the game thread, by writing another living player's name in blue or in red.")),
    Rule(
        _(
            "A red vote is final. A blue vote counts too, but can be changed once; that second vote is final in "
            "either colour. Repeating your blue vote in blue changes nothing."
        )
    ),
    Rule(
        _(
            "Blue and red are for votes only: a post with any other text in them is refused. Colour in a quote, code, "
            "spoiler or struck-out text is not a vote."
        )
    ),
    Rule(_("The day never ends early. At the deadline the player with the most votes hangs; on a tie, nobody does.")),
    Rule(
        _("Whoever has made no post or cast no vote that day is eliminated as well. All their roles are shown."),
        option=("idlers", "no_vote"),
    ),
    Rule(_("Whoever has made no post that day is eliminated as well."), option=("idlers", "silent")),
    Rule(_("Nobody is eliminated at dusk for a missing post or vote."), option=("idlers", "stay")),
)

_WINNING = (
    Rule(_("The citizens win when all the mafia are dead and someone else is still alive.")),
    Rule(_("The mafia wins when it outnumbers the rest."), option=("parity", False)),
    Rule(_("The mafia wins as soon as it equals the rest in number."), option=("parity", True)),
    Rule(_("The dead win with their side.")),
)

_FAIR_PLAY = (
    Rule(_("You may claim any role. A post with a vote in it cannot be edited or deleted.")),
    Rule(
        _(
            "Do not quote your role message, post screenshots, bet, lend your vote, talk about who is online, unmask "
            "anyone or forget to vote on purpose. The leader will eliminate you, and may bar you from the next game."
        )
    ),
)

RULE_TEXTS = (
    RuleGroup(_("The night"), _NIGHT),
    RuleGroup(_("The day"), _DAY),
    RuleGroup(_("Winning"), _WINNING),
    RuleGroup(_("Fair play"), _FAIR_PLAY),
)
