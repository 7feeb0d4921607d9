"""Weerwolven, in the words of the Dutch forums."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from werewolf.rulebook import schedules
from werewolf.rulebook.rule_texts.weerwolven import RULE_TEXTS
from werewolf.rulebook.rulesets import shared
from werewolf.rulebook.terms import AskWords, CauseWords, Cues, HouseRules, RoleWords, Rulebook, Sentences, SideWords

ROLES = {
    "villager": RoleWords(
        "🌾",
        pgettext_lazy("weerwolven", "villager"),
        _("You have no special ability. Work out who the wolves are, and vote in every hanging round."),
    ),
    "wolf": RoleWords(
        "🐺",
        pgettext_lazy("weerwolven", "werewolf"),
        _(
            "In every eating round your pack sends one name: its victim. You do not vote in hanging rounds, but "
            "the pack decides a tie. Join the discussion as if you were a villager."
        ),
    ),
    "seer": RoleWords(
        "🔮",
        pgettext_lazy("weerwolven", "seer"),
        _(
            "In every eating round you name one player and learn their role. You may hint at what you know, but "
            "never say it outright."
        ),
    ),
    "wizard": RoleWords(
        "🧙",
        pgettext_lazy("weerwolven", "wizard"),
        _("In every eating round you protect one other player from the wolves. It may be the same one each time."),
    ),
    "wolfsbane": RoleWords(
        "🌿",
        pgettext_lazy("weerwolven", "wolfsbane"),
        _("You survive the wolves' first attack on you, unless you are bewitched. You are not told when it happens."),
    ),
    "hunter": RoleWords(
        "🎯",
        pgettext_lazy("weerwolven", "hunter"),
        _(
            "If you are hanged, eaten or die of grief, you may shoot one player, and nothing stops the bullet. You "
            "can leave your target in advance."
        ),
    ),
    "apprentice": RoleWords(
        "📖",
        pgettext_lazy("weerwolven", "apprentice"),
        _(
            "You begin as a villager. When the first wizard, seer, witch or traitor dies, you take over that role "
            "and its side."
        ),
    ),
    "cupid": RoleWords(
        "💘",
        pgettext_lazy("weerwolven", "Cupid"),
        _(
            "In the first hanging round you make two other players lovers. You win with them; once they are dead, "
            "you play for the village."
        ),
    ),
    "traitor": RoleWords(
        "🎭",
        pgettext_lazy("weerwolven", "traitor"),
        _(
            "You know the wolves and win with them, but they do not know you and may eat you. Steer the vote away "
            "from them without giving yourself away."
        ),
    ),
    "witch": RoleWords(
        "🧹",
        pgettext_lazy("weerwolven", "witch"),
        _(
            "You win with the wolves, without knowing who they are. In every eating round you bewitch one player:"
            " the ability of a wizard, a seer or a wolfsbane then fails. You are never told whether it worked."
        ),
    ),
    "evil_seer": RoleWords(
        "🦇",
        pgettext_lazy("weerwolven", "evil seer"),
        _(
            "You win with the wolves, without knowing who they are. In every eating round you name one player and "
            "learn their role. Use it to mislead the village."
        ),
    ),
}

ASKS = {
    "hang": shared.VOTE,
    "couple": AskWords(
        pgettext_lazy("ask", "Couple"),
        _("Which two players fall in love?"),
        pgettext_lazy("button", "Make them lovers"),
        _("Your couple: {names}."),
        _("{name} picks the couple: {names}."),
        Cues(("couple",)),
    ),
    "break_tie": AskWords(
        pgettext_lazy("ask", "Tie-break"),
        _("The vote is tied. Who does the pack send to the gallows?"),
        pgettext_lazy("button", "Decide the tie"),
        _("The pack's deciding vote: {names}."),
        _("{name} gives the pack's deciding vote: {names}."),
        Cues(("vote", "tie")),
        is_ballot=True,
    ),
    "bewitch": AskWords(
        pgettext_lazy("ask", "Spell"),
        _("Who do you bewitch tonight?"),
        pgettext_lazy("button", "Bewitch"),
        _("You bewitch {names}."),
        _("{name} bewitches {names}."),
        Cues(("bewitch",)),
    ),
    "protect": shared.PROTECT,
    "inspect": AskWords(
        pgettext_lazy("ask", "Vision"),
        _("Whose role do you want to see?"),
        pgettext_lazy("button", "See the role"),
        _("You ask for the role of {names}."),
        _("{name} asks for the role of {names}."),
        Cues(("inspect",)),
    ),
    "eat": AskWords(
        pgettext_lazy("ask", "Prey"),
        _("Who does the pack eat tonight?"),
        pgettext_lazy("button", "Eat"),
        _("The pack's prey: {names}."),
        _("{name} names the pack's prey: {names}."),
        Cues(("eat", "kill")),
    ),
    "shoot": AskWords(
        pgettext_lazy("ask", "Shot"),
        _("You have one last bullet. Who do you shoot?"),
        pgettext_lazy("button", "Shoot"),
        _("Your shot: {names}."),
        _("{name} takes aim: {names}."),
        Cues(("shoot", "kill")),
    ),
}

ORDERS = {
    "shoot": AskWords(
        pgettext_lazy("ask", "Standing target"),
        _("If you die, who do you shoot straight away? Without a target you are asked when it happens."),
        pgettext_lazy("button", "Keep this target"),
        _("Your target, should you die: {names}."),
        _("{name} leaves a standing target: {names}."),
    ),
    "ranking": AskWords(
        pgettext_lazy("ask", "Ranking for ties"),
        _("If the vote is tied and the pack stays silent, who should hang first, second and so on?"),
        pgettext_lazy("button", "Keep this ranking"),
        _("The pack's ranking for ties: {names}."),
        _("{name} leaves the pack's ranking for ties: {names}."),
    ),
}

REASONS = {
    **shared.NIGHT_REASONS,
    "coupled": _("{by} and {target} become lovers, by Cupid's choice."),
    "coupled_by_lot": _("Cupid did not choose, so {by} and {target} are picked at random as lovers."),
    "tie_broken_by_pack": _("The vote is tied, and {by} decides it for the pack: {target}."),
    "tie_broken_by_ranking": _("The vote is tied, and the pack's ranking decides it: {target}."),
    "tie_broken_by_lot": _("The vote is tied and the pack did not choose, so it is decided at random: {target}."),
    "bewitched": _("{target} is under a spell, cast by {by}."),
    "no_attack": _("The wolves name no prey."),
    "attacked": _("The wolves attack {target}."),
    "protection_bewitched": _("{by} is bewitched, so {target} is left without protection."),
    "wolfsbane_escaped": _("{target} survives, using up the wolfsbane's one escape."),
    "wolfsbane_bewitched": _("{target} is bewitched, so the wolfsbane's escape fails."),
    "wolfsbane_spent": _("{target} has already had the wolfsbane's one escape."),
    "shot_by_order": _("{by} shoots at the target left in advance: {target}."),
}

_SHOT_OUTCOMES = {"shot": _("The hunter shoots"), "no_shot": _("The hunter holds fire")}

WEERWOLVEN = Rulebook(
    id="weerwolven",
    name=pgettext_lazy("ruleset", "Weerwolven"),
    pitch=_(
        "Classic Werewolf, Dutch forum style: the village votes in secret on who hangs, then the wolves eat "
        "someone. Eleven roles, and the wolves break every tie."
    ),
    usual_house_rules=HouseRules(
        farewell_length=500, outsiders_may_bookmark=True, misses_for_warning=2, misses_for_red_card=3
    ),
    schedule=schedules.DAILY,
    rule_texts=RULE_TEXTS,
    roles=ROLES,
    plain_role="villager",
    sides={
        "village": SideWords(pgettext_lazy("weerwolven", "the village"), _("The village has won.")),
        "wolves": shared.WOLVES,
        "lovers": SideWords(pgettext_lazy("side", "the lovers"), _("The lovers have won, and Cupid with them.")),
    },
    phases={"hanging": _("Hanging round {count}"), "eating": _("Eating round {count}")},
    steps={
        "ballot": _("Votes and actions are open"),
        "gap": _("The result is on its way"),
        "shot": _("The hunter takes aim"),
    },
    asks=ASKS,
    orders=ORDERS,
    rooms={"wolves": _("The wolves' den"), "lovers": _("The lovers' nest")},
    causes={
        "hanged": shared.HANGED,
        "eaten": CauseWords(
            pgettext_lazy("cause", "eaten"), _("{name} ({role}) was eaten by the wolves."), story="eaten"
        ),
        "grief": CauseWords(pgettext_lazy("cause", "died of grief"), _("{name} ({role}) died of grief.")),
        "shot": CauseWords(pgettext_lazy("cause", "shot"), _("{name} ({role}) was shot by the hunter."), story="shot"),
        "removed": shared.REMOVED,
    },
    no_death={**shared.NO_DEATH, "no_shot": _("The hunter did not shoot.")},
    dealt=shared.DEALT,
    facts={
        "role": shared.ROLE_LEARNED,
        "lover": Sentences(
            _("You and {subject} are lovers. You win together, and if one of you dies, so does the other."),
            _("{name} falls in love with {subject}."),
        ),
        "blocked": Sentences(
            _("You were bewitched, so the role of {subject} stays hidden from you."),
            _("{name} is bewitched and does not see the role of {subject}."),
        ),
    },
    reasons=REASONS,
    warnings={
        "couple_could_win_at_once": _(
            "With so few players or wolves, Cupid could pick a couple that wins in the very first round."
        )
    },
    outcomes={
        "hanging": {**shared.DAY_OUTCOMES, **_SHOT_OUTCOMES},
        "eating": {"eaten": _("Someone is eaten"), "quiet_night": shared.QUIET_NIGHT, **_SHOT_OUTCOMES},
    },
    outcome_needs=dict.fromkeys(_SHOT_OUTCOMES, "hunter"),
    later_outcomes=tuple(_SHOT_OUTCOMES),
    no_death_stories=shared.NO_HANGING,
    drawn_reasons=("coupled_by_lot", "tie_broken_by_lot"),
    lover_fact="lover",
    heir="apprentice",
    inherited={
        "seer": _("apprentice seer"),
        "wizard": _("wizard's apprentice"),
        "witch": _("apprentice witch"),
        "traitor": _("apprentice traitor"),
    },
)
