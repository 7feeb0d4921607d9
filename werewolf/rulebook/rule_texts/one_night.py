from django.utils.translation import gettext_lazy as _

from werewolf.rulebook.terms import Rule, RuleGroup

_NIGHT = (
    Rule(_("Everyone is dealt one card, and three more lie face down in the centre.")),
    Rule(
        _(
            "You hand in your choice in your private thread with the leader, and can change it until dawn. Then all "
            "choices are carried out, in the order of the roles above. Only then does anyone learn anything."
        )
    ),
    Rule(_("The card you were dealt acts. The card you hold at dawn decides your side, and you are not shown it.")),
)

_DAY = (
    Rule(_("The game thread opens at dawn. Everyone may cast one secret vote for another player, and change it.")),
    Rule(_("Whoever has the most votes hangs, all of them on a tie. Nobody hangs on fewer than two votes.")),
    Rule(
        _(
            "A hanged player who holds the hunter's card takes one more along. Since anyone might hold it, everyone "
            "may say whom: the player they voted for, another, or nobody."
        ),
        ("hunter",),
    ),
)

_WINNING = (
    Rule(_("If a wolf dies, the village wins."), ("wolf",)),
    Rule(_("A hanged tanner wins: with the village if a wolf died too, and otherwise alone."), ("tanner",)),
    Rule(_("Otherwise, if a player holds a wolf's card, the wolves' side wins."), ("wolf",)),
    Rule(_("If no player holds a wolf's card, the village wins only if nobody dies.")),
    Rule(_("Without wolves, the minion wins if someone else dies."), ("minion",)),
    Rule(_("The dead win with their side.")),
)

RULE_TEXTS = (RuleGroup(_("The night"), _NIGHT), RuleGroup(_("The day"), _DAY), RuleGroup(_("Winning"), _WINNING))
