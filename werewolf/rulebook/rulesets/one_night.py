"""One Night, in the words of the Polish forums."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from werewolf.rulebook import schedules
from werewolf.rulebook.rule_texts.one_night import RULE_TEXTS
from werewolf.rulebook.rulesets import shared
from werewolf.rulebook.terms import AskWords, CauseWords, Cues, HouseRules, RoleWords, Rulebook, Sentences, SideWords

ROLES = {
    "wolf": RoleWords(
        "🐺",
        pgettext_lazy("one night", "werewolf"),
        _("At dawn you learn who the other werewolf is, if a player was dealt one. The wolves win if no wolf dies."),
    ),
    "minion": RoleWords(
        "🎭",
        pgettext_lazy("one night", "minion"),
        _(
            "At dawn you learn who the wolves are; they do not know you. You win with them, even if you hang. If no "
            "player is a wolf, you win when someone else dies."
        ),
    ),
    "mason": RoleWords(
        "🤝",
        pgettext_lazy("one night", "mason"),
        _("At dawn you learn who was dealt the same card as you. If you hear of nobody, it lies in the centre."),
    ),
    "seer": RoleWords(
        "🔮",
        pgettext_lazy("one night", "seer"),
        _("You may look at one other player's card, or at two of the centre cards. You see them before any swap."),
    ),
    "robber": RoleWords(
        "🗝️",
        pgettext_lazy("one night", "robber"),
        _("You may swap your card with another player's. At dawn you see the card you took, and you are on its side."),
    ),
    "troublemaker": RoleWords(
        "💃",
        pgettext_lazy("one night", "troublemaker"),
        _("You may swap the cards of two other players. You do not see the cards, and the two are not told."),
    ),
    "drunk": RoleWords(
        "🍺",
        pgettext_lazy("one night", "drunk"),
        _("At the end of the night your card is swapped for one from the centre. You will not know what you are."),
    ),
    "tanner": RoleWords(
        "🪢",
        pgettext_lazy("one night", "tanner"),
        _("You are tired of life, and win only if you are hanged. Look guilty, but not too eager."),
    ),
    "hunter": RoleWords(
        "⚔️",
        pgettext_lazy("one night", "hunter"),
        _("If you hang while holding this card, you take one player with you: the one you voted for, or another."),
    ),
    "villager": RoleWords(
        "🌾",
        pgettext_lazy("one night", "villager"),
        _("You sleep through the night. By day, piece together what happened and help to hang a wolf."),
    ),
}

ASKS = {
    "inspect": AskWords(
        pgettext_lazy("ask", "A player's card"),
        _("Whose card do you look at? This replaces a look at the centre."),
        pgettext_lazy("button", "Look at this card"),
        _("You look at the card of {names}."),
        _("{name} looks at the card of {names}."),
        Cues(("inspect",)),
    ),
    "peek": AskWords(
        pgettext_lazy("ask", "Centre cards"),
        _("Which two centre cards do you look at? This replaces a look at a player."),
        pgettext_lazy("button", "Look at these cards"),
        _("You look at the centre: {names}."),
        _("{name} looks at the centre: {names}."),
        Cues(("peek",)),
    ),
    "rob": AskWords(
        pgettext_lazy("ask", "Theft"),
        _("Whose card do you take in exchange for yours?"),
        pgettext_lazy("button", "Rob"),
        _("You rob {names}."),
        _("{name} chooses to rob {names}."),
        Cues(("rob", "swap")),
    ),
    "swap": AskWords(
        pgettext_lazy("ask", "Swap"),
        _("Which two players' cards do you swap?"),
        pgettext_lazy("button", "Swap"),
        _("You swap the cards of {names}."),
        _("{name} chooses to swap the cards of {names}."),
        Cues(("swap",)),
    ),
    "vote": shared.VOTE,
    "take": AskWords(
        pgettext_lazy("ask", "If I am the hunter"),
        _("If you hang as the hunter, who do you take with you? By default, it is the player you voted for."),
        pgettext_lazy("button", "Take along"),
        _("If you are the hunter, you take with you: {names}."),
        _("As the hunter, {name} would take along: {names}."),
        Cues(("shoot", "take")),
    ),
}

ONE_NIGHT = Rulebook(
    id="one-night",
    name=pgettext_lazy("ruleset", "One Night"),
    pitch=_(
        "Werewolf in one night and one day, Polish forum style: roles get swapped while you sleep, and a "
        "single vote decides the game."
    ),
    usual_house_rules=HouseRules(),
    schedule=replace(schedules.DAILY, zone="Europe/Warsaw"),
    rule_texts=RULE_TEXTS,
    roles=ROLES,
    plain_role="villager",
    sides={
        "village": SideWords(
            pgettext_lazy("one night", "the village"), pgettext_lazy("one night", "The village has won.")
        ),
        "wolves": shared.WOLVES._replace(victory=_("The wolves' side has won.")),
        "tanner": SideWords(pgettext_lazy("side", "the tanner"), _("The tanner has won.")),
    },
    phases={"night": pgettext_lazy("one night", "Night"), "day": pgettext_lazy("one night", "Day")},
    steps={"night": _("The village sleeps"), "day": _("The village debates and votes")},
    asks=ASKS,
    causes={
        "hanged": shared.HANGED,
        "shot": CauseWords(
            pgettext_lazy("cause", "taken by the hunter"),
            _("{name} ({role}) was taken to the grave by the hunter."),
            story="shot",
        ),
        "removed": shared.REMOVED,
    },
    no_death={"too_few_votes": _("Nobody got two votes, so nobody hangs.")},
    dealt=Sentences(
        _("Your card: {role}. It may change hands in the night; the card you hold at dawn decides your side."),
        _("{name} is dealt a card: {role}."),
    ),
    facts={
        "role": Sentences(
            _("You learn the card that {subject} was dealt: {role}."),
            _("{name} learns the card that {subject} was dealt: {role}."),
        ),
        "own_card": Sentences(_("The card you took: {role}."), _("{name} sees the stolen card: {role}.")),
        "centre_card": Sentences(
            _("You see centre card {subject}: {role}."), _("{name} sees centre card {subject}: {role}.")
        ),
    },
    reasons={
        "wolf_died": _("A wolf died, so the village wins."),
        "wolf_died_tanner_hanged": _("A wolf died and the tanner was hanged, so the village and the tanner both win."),
        "tanner_hanged": _("The tanner was hanged and no wolf died, so the tanner wins alone."),
        "wolves_survived": _("There was a wolf among the players and no wolf died, so the wolves and the minion win."),
        "no_wolves_nobody_died": _("No player was a wolf and nobody died, so the village wins."),
        "no_wolves_innocent_died": _("No player was a wolf, yet an innocent died, so only a minion can win."),
        "no_wolves_only_minion_died": _("No player was a wolf and only the minion died, so nobody wins."),
        "lone_wolf": _("{by} learns that no other player was dealt a werewolf."),
        "lone_minion": _("{by} learns that no player was dealt a werewolf."),
        "lone_mason": _("{by} learns that the matching card lies in the centre."),
    },
    reasons_to_you={
        "lone_wolf": _("No other player was dealt a werewolf."),
        "lone_minion": _("No player was dealt a werewolf."),
        "lone_mason": _("No other player was dealt the same card as you: it lies in the centre."),
    },
    outcomes={"night": {"dawn": _("Dawn breaks")}, "day": shared.DAY_OUTCOMES},
    no_death_stories=shared.NO_HANGING,
    ending_stories={"no_wolves_innocent_died": "won_minion"},
)
