"""Words the asks of composed games. A role's ask gets its words from the role's first effect."""

from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game_core.rulesets.composed import ROLES, Ability, Effect, Finding
from game_core.rulesets.composed.catalogue import SWITCHABLE
from werewolf.rulebook.rulesets import shared
from werewolf.rulebook.rulesets.composed.names import ROLE_NAMES
from werewolf.rulebook.terms import AskWords, Cues, Text

_PROTECT = shared.PROTECT.question
_VISIT = _("Who do you visit tonight?")
_KILL = _("Who do you kill?")
_POISON = _("Who do you poison?")
_USE = _("Do you use this tonight?")
_CHOOSE = pgettext_lazy("button", "Choose")

QUESTIONS: dict[Effect, tuple[Text, tuple[str, ...]]] = {  # each with the reader's word lists that point at it
    Effect.COMMUTE: (_USE, ("commute",)),
    Effect.SWAP: (_("Which two players do you swap?"), ("swap",)),
    Effect.REDIRECT: (_("Whose actions do you redirect, and to whom?"), ("redirect",)),
    Effect.BLOCK: (_("Who do you block tonight?"), ("bewitch",)),
    Effect.STOP: (_("Who do you keep all actions away from?"), ("stop",)),
    Effect.JAIL: (_("Who do you lock up tonight?"), ("jail",)),
    Effect.SAVE: (_PROTECT, ("protect", "heal")),
    Effect.GUARD: (_PROTECT, ("protect",)),
    Effect.SHIELD: (_("Whose kills do you draw to yourself?"), ()),
    Effect.HIDE: (_("Who do you hide behind tonight?"), ("hide",)),
    Effect.KILL: (_KILL, ("kill", "shoot")),
    Effect.POISON: (_POISON, ("poison",)),
    Effect.RECRUIT: (_("Who do you recruit tonight?"), ("recruit",)),
    Effect.COUPLE: (_("Which two players fall in love?"), ("couple",)),
    Effect.FRAME: (_("Who do you frame tonight?"), ("frame",)),
    Effect.CLEAN: (_("Whose card do you hide, should they die tonight?"), ("clean",)),
    Effect.SILENCE: (_("Who cannot vote tomorrow?"), ("silence",)),
    Effect.INVITE: (_("Who do you invite to your room?"), ("invite",)),
    Effect.GIFT: (_VISIT, ("visit",)),
    Effect.MESSAGE: (_("Who gets your message?"), ("visit",)),
    Effect.INTRODUCE: (_VISIT, ("visit",)),
    Effect.VISIT: (_VISIT, ("visit",)),
    Effect.INVESTIGATE: (_("Who do you investigate?"), ("inspect",)),
    Effect.MANUAL: (_("What is your choice tonight?"), ()),
    **dict.fromkeys(SWITCHABLE, (_USE, ())),
}
_FINDING_CUES: dict[Finding | None, tuple[str, ...]] = {
    **dict.fromkeys((Finding.VISITED, Finding.VISITED_WITH, Finding.VISITED_AT_ALL), ("track",)),
    **dict.fromkeys((Finding.VISITORS, Finding.VISITORS_ASKS, Finding.VISITORS_ROLES, Finding.MOTION), ("watch",)),
}
_AKIN = {  # By word list, the others whose verbs say part of what it does.
    "jail": ("bewitch", "protect"),
    "stop": ("bewitch", "protect"),
    "bewitch": ("stop",),
    "kill": ("eat", "shoot"),
    "poison": ("kill",),
}


def _ask(label: Text, question: Text, lists: tuple[str, ...] = (), *, has_targets: bool = True) -> AskWords:
    cues = Cues(lists, akin=tuple(other for each in lists for other in _AKIN.get(each, ())))
    if not has_targets:
        receipt = format_lazy(_("{ask}: you use this tonight."), ask=label)
        record = format_lazy(_("{name} uses: {ask}."), ask=label, name="{name}")
        return AskWords(
            label,
            question,
            pgettext_lazy("button", "Use it"),
            receipt,
            record,
            cues,
            no_target=pgettext_lazy("answer", "yes"),
        )
    receipt = format_lazy(_("{ask}: you choose {names}."), ask=label, names="{names}")
    record = format_lazy(_("{ask}: {name} chooses {names}."), ask=label, name="{name}", names="{names}")
    return AskWords(label, question, _CHOOSE, receipt, record, cues)


def _of_role(role: Ability) -> AskWords:
    question, cues = QUESTIONS[role.effects[0]]
    cues += _FINDING_CUES.get(role.finds, ())
    return _ask(capfirst(ROLE_NAMES[role.role][1]), question, cues, has_targets=bool(role.targets))


def manual_ask(label: Text) -> AskWords:
    return _ask(label, *QUESTIONS[Effect.MANUAL])._replace(no_target=pgettext_lazy("answer", "no target"))


ASKS = {
    **{id: _of_role(role) for id, role in ROLES.items() if role.effects[0] in QUESTIONS},
    "manual": manual_ask(_of_role(ROLES["manual"]).label),
    "vote": shared.VOTE._replace(question=_("Who gets your vote?")),
    "unvote": AskWords(
        pgettext_lazy("ask", "Unvote"),
        _("Do you take back your vote?"),
        pgettext_lazy("button", "Unvote"),
        _("You take back your vote."),
        _("{name} takes back their vote."),
    ),
    "kill": _ask(pgettext_lazy("ask", "Kill"), _KILL, ("eat", "kill")),
    "poison": _ask(pgettext_lazy("ask", "Poison"), _POISON, ("kill", "poison")),
    "heal": _ask(
        pgettext_lazy("ask", "Healing potion"),
        _("Do you heal tonight's victim?"),
        ("protect", "heal"),
        has_targets=False,
    ),
    "shoot": _ask(pgettext_lazy("ask", "Last shot"), _("Who do you take with you?"), ("shoot", "kill")),
    "successor": _ask(pgettext_lazy("ask", "Successor"), _("Who is the next mayor?"))._replace(
        cues=Cues(is_any_name=True)
    ),
}
