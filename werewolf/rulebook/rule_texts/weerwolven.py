from django.utils.translation import gettext_lazy as _

from werewolf.rulebook.terms import Rule, RuleGroup

_SEERS = ("seer", "evil_seer")

_ROUNDS = (
    Rule(_("After the opening story come a hanging round and an eating round, in turn.")),
    Rule(
        _(
            "You answer in your private thread with the leader, in your own words or with the picker. You can change "
            "your answer until the deadline; at the deadline itself it is too late."
        )
    ),
    Rule(_("You always name a living player other than yourself. Any wolf can give or change the pack's answer.")),
    Rule(
        _(
            "The result comes a fixed time after the deadline ({gap}), and the game thread is closed meanwhile. Every "
            "death is announced with its cause and role."
        )
    ),
)

_HANGING = (
    Rule(
        _(
            "In the first one, Cupid names two other players, or two are picked at random. They become lovers "
            "before the hanging, and get a room of their own."
        ),
        ("cupid",),
    ),
    Rule(
        _("Everyone but the wolves votes, in secret. The player with the most votes hangs; with no votes, nobody does.")
    ),
    Rule(
        _(
            "On a tie the pack picks one of the tied players, before the result is due. If it does not, its "
            "ranking decides, or else one is picked at random."
        )
    ),
)

_EATING = (
    Rule(
        _("First the witch bewitches a player, whose ability fails this round. Wolves and the hunter are immune."),
        ("witch",),
    ),
    Rule(_("The wizard protects a player, who cannot be eaten this round."), ("wizard",)),
    Rule(_("A seer learns one player's exact role with the result, unless the seer dies in that round."), _SEERS),
    Rule(
        _("The pack eats a player who is not a wolf. If nobody dies, no one is told who was attacked or why it failed.")
    ),
    Rule(_("The wolfsbane survives one attack. Being protected does not use up that escape."), ("wolfsbane",)),
)

_DEATHS = (
    Rule(_("When a lover dies, the other dies of grief at once."), ("cupid",)),
    Rule(
        _(
            "A hunter who is hanged, eaten or dies of grief has a limited time to shoot ({shot}), while the game "
            "thread stays closed. A hunter whom the leader removes does not shoot."
        ),
        ("hunter",),
    ),
    Rule(
        _(
            "After all deaths are resolved, the apprentice secretly takes over from the first wizard, seer, witch"
            " or traitor to die."
        ),
        ("apprentice",),
    ),
)

_WINNING = (
    Rule(
        _(
            "The village wins when all the wolves are dead. The wolves win when they outnumber the rest; with "
            "equal numbers, the game goes on."
        )
    ),
    Rule(
        _("The wolves' helpers win with the wolves, but are counted for neither side."),
        ("traitor", "witch", "evil_seer"),
    ),
    Rule(
        _(
            "While the lovers live, they and Cupid are not counted, and they win in place of whichever side would "
            "have won. Dead lovers win with nobody."
        ),
        ("cupid",),
    ),
    Rule(_("The dead win with their side.")),
)

_FAIR_PLAY = (
    Rule(_("Do not claim a role, pass on what a role has learned, or forge evidence. Bluffing and hinting are fine.")),
    Rule(_("Keep to the subject, and bring no alibis from outside the game.")),
)

RULE_TEXTS = (
    RuleGroup(_("Rounds"), _ROUNDS),
    RuleGroup(_("The hanging round"), _HANGING),
    RuleGroup(_("The eating round"), _EATING),
    RuleGroup(_("After a death"), _DEATHS),
    RuleGroup(_("Winning"), _WINNING),
    RuleGroup(_("Fair play"), _FAIR_PLAY),
)
