"""Mafia, in the words of the German forums."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from werewolf.rulebook import schedules
from werewolf.rulebook.rule_texts.mafia import RULE_TEXTS
from werewolf.rulebook.rulesets import shared
from werewolf.rulebook.rulesets.composed import COMPOSED
from werewolf.rulebook.rulesets.composed.sentences import ruling_sentence
from werewolf.rulebook.terms import (
    AskWords,
    CauseWords,
    Cues,
    HouseRules,
    OptionWords,
    RoleWords,
    Rulebook,
    Sentences,
    SideWords,
)

ROLES = {
    "citizen": RoleWords(
        "🏠",
        pgettext_lazy("mafia", "citizen"),
        _("Find the mafia and bring them to the gallows. Post and vote every day."),
    ),
    "mafioso": RoleWords(
        "🎩",
        pgettext_lazy("mafia", "mafioso"),
        _(
            "Every night the mafia may name one victim; the last name that any of you sends counts. By day, post and "
            "vote like an honest citizen."
        ),
    ),
    "protector": RoleWords(
        "🛡️",
        pgettext_lazy("mafia", "protector"),
        _(
            "Every night you may protect one other player, who then survives the mafia's attack. By day, post and "
            "vote with the citizens."
        ),
    ),
    "investigator": RoleWords(
        "🔍",
        pgettext_lazy("mafia", "investigator"),
        _(
            "Every night you may investigate one other player, and at dawn you learn whether they belong to the "
            "mafia. By day, post and vote with the citizens."
        ),
    ),
}

ASKS = {
    "vote": shared.VOTE,
    "kill": AskWords(
        pgettext_lazy("ask", "Murder"),
        _("Who does the mafia kill tonight?"),
        pgettext_lazy("button", "Name the victim"),
        _("The mafia's victim: {names}."),
        _("{name} names the mafia's victim: {names}."),
        Cues(("eat", "kill")),
    ),
    "protect": shared.PROTECT,
    "investigate": AskWords(
        pgettext_lazy("ask", "Investigation"),
        _("Who do you investigate tonight?"),
        pgettext_lazy("button", "Investigate"),
        _("You investigate {names}."),
        _("{name} investigates {names}."),
        Cues(("inspect",)),
    ),
    "choose": AskWords(
        pgettext_lazy("ask", "Night choice"),
        _("Who do you choose tonight? The leader will tell you the result."),
        pgettext_lazy("button", "Choose"),
        _("Your choice: {names}."),
        _("{name} chooses {names}."),
    ),
}

MAFIA = Rulebook(
    id="mafia",
    name=pgettext_lazy("ruleset", "Mafia"),
    pitch=_(
        "Citizens against a hidden mafia, German forum style: vote openly in blue and red, stay silent at night, "
        "and post every day or you are out."
    ),
    usual_house_rules=HouseRules(
        votes_in_colour=True, vote_grace_seconds=60, post_grace_seconds=120, night_ban=True, locks_names=True
    ),
    schedule=schedules.WORKING_DAYS,
    rule_texts=RULE_TEXTS,
    roles=ROLES,
    plain_role="citizen",
    sides={
        "citizens": SideWords(pgettext_lazy("side", "the citizens"), _("The citizens have won.")),
        "mafia": SideWords(pgettext_lazy("side", "the mafia"), _("The mafia has won.")),
    },
    phases={"day": _("Day {count}"), "night": _("Night {count}")},
    steps={"day": _("The town debates and votes"), "night": _("The town sleeps"), "review": COMPOSED.steps["review"]},
    waits={"review": COMPOSED.waits["review"]},
    own_sentence=ruling_sentence,
    room_kind=COMPOSED.room_kind,
    asks=ASKS,
    rooms={"mafia": _("The mafia's back room"), "room": COMPOSED.rooms["room"]},
    causes={
        "hanged": shared.HANGED,
        "killed": CauseWords(
            pgettext_lazy("cause", "murdered"), _("{name} ({role}) was murdered by the mafia."), story="killed"
        ),
        "found_dead": CauseWords(
            pgettext_lazy("cause", "died in the night"), _("{name} ({role}) did not survive the night."), story="killed"
        ),
        "silent": CauseWords(
            pgettext_lazy("cause", "eliminated for silence"),
            _("{name} ({role}) did not post and is eliminated."),
            is_miss=True,
        ),
        "no_vote": CauseWords(
            pgettext_lazy("cause", "eliminated for not voting"),
            _("{name} ({role}) did not vote and is eliminated."),
            is_miss=True,
        ),
        "removed": shared.REMOVED,
    },
    no_death={**shared.NO_DEATH, "tie": _("The vote is tied, so nobody is voted out.")},
    dealt=shared.DEALT,
    facts={
        "role": shared.ROLE_LEARNED,
        "mafia": Sentences(
            _("Your investigation shows that {subject} belongs to the mafia."),
            _("{name} finds out that {subject} belongs to the mafia."),
        ),
        "innocent": Sentences(
            _("Your investigation shows that {subject} does not belong to the mafia."),
            _("{name} finds out that {subject} does not belong to the mafia."),
        ),
    },
    reasons={
        **shared.NIGHT_REASONS,
        "no_attack": _("The mafia names no victim."),
        "attacked": _("The mafia attacks {target}."),
    },
    options={
        "start": OptionWords(
            _("The game opens with"),
            {"night": pgettext_lazy("opens with", "a night"), "day": pgettext_lazy("opens with", "a day")},
        ),
        "review": COMPOSED.options["review"],
        "idlers": OptionWords(
            _("Eliminated at dusk"),
            {
                "no_vote": _("whoever has not posted or not voted"),
                "silent": _("whoever has not posted"),
                "stay": _("only the hanged player"),
            },
        ),
        "parity": OptionWords(_("The mafia already wins when it equals the rest in number")),
    },
    outcomes={
        "day": shared.DAY_OUTCOMES,
        "night": {
            "killed": _("Someone is murdered"),
            "survived": _("The victim survives"),
            "quiet_night": shared.QUIET_NIGHT,
        },
    },
    first_victim_option="previous_first_victim",
    no_death_stories=shared.NO_HANGING,
)
