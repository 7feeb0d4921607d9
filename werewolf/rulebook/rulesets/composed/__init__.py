"""Composed games, in the words of the forums that play them."""

from dataclasses import replace

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game_core.rulesets.composed import room_kind
from werewolf.rulebook import schedules
from werewolf.rulebook.rule_texts.composed import RULE_TEXTS
from werewolf.rulebook.rulesets import shared
from werewolf.rulebook.rulesets.composed import problems, sentences
from werewolf.rulebook.rulesets.composed.asks import ASKS
from werewolf.rulebook.rulesets.composed.cards import CardWords
from werewolf.rulebook.rulesets.composed.names import FACTION_WORDS
from werewolf.rulebook.terms import AnnouncedGame, CauseWords, HouseRules, OptionWords, Rulebook, Sentences, SideWords

OPTIONS = {
    "start": OptionWords(
        _("The game opens with"),
        {"day": pgettext_lazy("opens with", "a day"), "night": pgettext_lazy("opens with", "a night")},
    ),
    "majority": OptionWords(_("A majority ends the day at once")),
    "at_deadline": OptionWords(
        _("At the deadline"),
        {
            "plurality": pgettext_lazy("composed", "the most votes decide"),
            "nobody": pgettext_lazy("composed", "only a majority hangs"),
        },
    ),
    "tie": OptionWords(
        _("In a tie"),
        {
            "nobody": pgettext_lazy("composed", "nobody hangs"),
            "lot": pgettext_lazy("composed", "it is decided at random"),
        },
    ),
    "ballot": OptionWords(
        _("Votes are"), {"public": pgettext_lazy("composed", "public"), "secret": pgettext_lazy("composed", "secret")}
    ),
    "self_vote": OptionWords(_("Players may vote for themselves")),
    "reveal": OptionWords(
        _("A death reveals"),
        {
            "card": pgettext_lazy("composed", "the card"),
            "faction": pgettext_lazy("composed", "the side"),
            "nothing": pgettext_lazy("composed", "nothing"),
        },
    ),
    "mayor": OptionWords(_("A mayor is elected first")),
    "day_talk": OptionWords(_("Private rooms are open by day")),
    "late_step": OptionWords(_("Nights have a late step, even without a witch")),
    "review": OptionWords(_("I review each night before its results are posted")),
    "closed": OptionWords(_("Closed setup: only the leader knows the cards")),
}

CAUSES = {  # A death may not show the card, so that is a sentence of its own.
    "hanged": shared.HANGED._replace(sentence=_("{name} was hanged.")),
    "killed": CauseWords(pgettext_lazy("cause", "killed"), _("{name} was killed."), story="killed"),
    "grief": CauseWords(pgettext_lazy("cause", "died of grief"), _("{name} died of grief.")),
    "shot": CauseWords(pgettext_lazy("cause", "shot"), _("{name} was shot."), story="shot"),
    "removed": shared.REMOVED._replace(sentence=_("{name} was removed from the game.")),
}

_LOVERS_ROOM = _("The lovers' room")
_NEIGHBORS_ROOM = _("The neighborhood")
_SHOT = {"shot": _("Someone is shot")}
_KILLED = _("Someone is killed")
_SIDE_KNOWN = Sentences(
    _("You know the side of {subject}: {side}."),
    _("{name} knows the side of {subject}: {side}."),
)

COMPOSED = Rulebook(
    id="composed",
    name=pgettext_lazy("ruleset", "Custom setup"),
    pitch=_("The leader picks the cast from some sixty roles and sets the rules, from the votes to what stays secret."),
    usual_house_rules=HouseRules(locks_names=True),
    schedule=schedules.LONG,
    rule_texts=RULE_TEXTS,
    roles=CardWords({}, {}, {}),
    plain_role="town",
    sides={
        **{id: SideWords(words.name, words.victory) for id, words in FACTION_WORDS.items()},
        "lovers": SideWords(pgettext_lazy("side", "the lovers"), _("The lovers have won.")),
    },
    phases={"election": _("The election"), "day": _("Day {count}"), "night": _("Night {count}")},
    steps={
        "election": _("The town elects a mayor"),
        "day": _("The town debates and votes"),
        "night": _("The town sleeps"),
        "late": _("Late in the night"),
        "review": _("The leader reviews the night"),
        "shot": _("A last shot"),
        "successor": _("The mayor names a successor"),
    },
    waits={
        "review": _("The night's results follow once the leader has reviewed them, by {time} at the latest."),
        "successor": _("The thread is closed until the next mayor is named, by {time} at the latest."),
    },
    asks=ASKS,
    rooms={
        "mafia": _("The mafia's back room"),
        "werewolves": _("The werewolves' den"),
        "cult": _("The cult's temple"),
        "masons": _("The masons' lodge"),
        "neighbors": _NEIGHBORS_ROOM,
        "neighborhood": _NEIGHBORS_ROOM,
        "lovers": _LOVERS_ROOM,
        "couple": _LOVERS_ROOM,
        "room": _("A private room"),
    },
    room_kind=room_kind,
    causes=CAUSES,
    no_death={
        **shared.NO_DEATH,
        "tie": _("The vote is tied, so nobody is voted out."),
        "no_majority": _("There is no majority, so nobody hangs."),
        "voted_for_nobody": _("The vote is to hang nobody."),
    },
    dealt=shared.DEALT,
    facts={
        "role": shared.ROLE_LEARNED,
        "lover": Sentences(
            _("You are in love with {subject}. If one of you dies, so does the other."),
            _("{name} is in love with {subject}."),
        ),
        **{
            id: Sentences(
                *(format_lazy(text, side=words.name, name="{name}", subject="{subject}") for text in _SIDE_KNOWN)
            )
            for id, words in FACTION_WORDS.items()
        },
    },
    lover_fact="lover",
    reasons=problems.REASONS,
    refusals=problems.REFUSALS,
    warnings=problems.WARNINGS,
    options=OPTIONS,
    own_sentence=sentences.sentence,
    outcomes={
        "election": {"dawn": _("A mayor is elected")},
        "day": {**shared.DAY_OUTCOMES, "dawn": _("Someone survives the hanging"), "killed": _KILLED, **_SHOT},
        "night": {"killed": _KILLED, "quiet_night": shared.QUIET_NIGHT, **_SHOT},
    },
    later_outcomes=("shot",),
    no_death_stories=dict.fromkeys(("no_votes", "tie", "no_majority", "voted_for_nobody"), "nobody_hanged"),
    stock_stories={
        **dict.fromkeys(("won_mafia", "won_werewolves", "won_cult", "won_killer"), "won_threat"),
        **dict.fromkeys(("won_jester", "won_survivor"), "ended"),
    },
)


def with_own_words(game: AnnouncedGame) -> Rulebook:
    """Returns the rulebook with a leader's names for sides and manual roles, and his flavour."""
    renamed = {
        side: SideWords(name, format_lazy(_("The winning side: {side}."), side=name))
        for side, name in game.side_names.items()
    }
    rooms = {side: format_lazy(_("Private room: {side}"), side=name) for side, name in game.side_names.items()}
    return replace(
        COMPOSED,
        roles=CardWords(game.role_names, game.side_names, game.flavour),
        sides={**COMPOSED.sides, **renamed},
        rooms={**COMPOSED.rooms, **rooms},
    )
