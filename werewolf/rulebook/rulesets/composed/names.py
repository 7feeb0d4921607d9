"""Names the roles, modifiers, factions and presets of composed games. A new role needs one line here."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from werewolf.rulebook.terms import Text


class FactionWords(NamedTuple):
    glyph: str
    label: Text  # on a card
    member: Text  # a card without roles
    name: Text  # in a sentence
    victory: Text
    goal: Text


ROLE_NAMES: dict[str, tuple[str, Text]] = {  # each with its glyph
    "commuter": ("🚆", pgettext_lazy("composed", "commuter")),
    "bus_driver": ("🚌", pgettext_lazy("composed", "bus driver")),
    "redirector": ("↪️", pgettext_lazy("composed", "redirector")),
    "roleblocker": ("⛔", pgettext_lazy("composed", "roleblocker")),
    "jailkeeper": ("🗝️", pgettext_lazy("composed", "jailkeeper")),
    "rolestopper": ("🚧", pgettext_lazy("composed", "rolestopper")),
    "alien": ("👽", pgettext_lazy("composed", "alien")),
    "doctor": ("🩺", pgettext_lazy("composed", "doctor")),
    "babysitter": ("🍼", pgettext_lazy("composed", "babysitter")),
    "bodyguard": ("🕶️", pgettext_lazy("composed", "bodyguard")),
    "shield": ("🛡️", pgettext_lazy("composed", "shield")),
    "hider": ("🙈", pgettext_lazy("composed", "hider")),
    "vigilante": ("🔫", pgettext_lazy("composed", "vigilante")),
    "poisoner": ("☠️", pgettext_lazy("composed", "poisoner")),
    "witch": ("🧪", pgettext_lazy("composed", "witch")),
    "cult_leader": ("🕯️", pgettext_lazy("composed", "cult leader")),
    "cupid": ("💘", pgettext_lazy("composed", "cupid")),
    "framer": ("🖼️", pgettext_lazy("composed", "framer")),
    "janitor": ("🧹", pgettext_lazy("composed", "janitor")),
    "silencer": ("🤐", pgettext_lazy("composed", "silencer")),
    "neighborizer": ("🏘️", pgettext_lazy("composed", "neighborizer")),
    "fruit_vendor": ("🍎", pgettext_lazy("composed", "fruit vendor")),
    "messenger": ("✉️", pgettext_lazy("composed", "messenger")),
    "friendly_neighbor": ("👋", pgettext_lazy("composed", "friendly neighbor")),
    "visitor": ("🚪", pgettext_lazy("composed", "visitor")),
    "cop": ("🔍", pgettext_lazy("composed", "cop")),
    "seer": ("🔮", pgettext_lazy("composed", "seer")),
    "role_cop": ("🗂️", pgettext_lazy("composed", "role cop")),
    "vanilla_cop": ("🍦", pgettext_lazy("composed", "vanilla cop")),
    "neapolitan": ("🍨", pgettext_lazy("composed", "neapolitan")),
    "gunsmith": ("🔧", pgettext_lazy("composed", "gunsmith")),
    "detective": ("🕵️", pgettext_lazy("composed", "detective")),
    "pt_cop": ("📞", pgettext_lazy("composed", "PT cop")),
    "traffic_analyst": ("📡", pgettext_lazy("composed", "traffic analyst")),
    "tracker": ("👣", pgettext_lazy("composed", "tracker")),
    "follower": ("🚶", pgettext_lazy("composed", "follower")),
    "reporter": ("📰", pgettext_lazy("composed", "reporter")),
    "watcher": ("👁️", pgettext_lazy("composed", "watcher")),
    "voyeur": ("🔭", pgettext_lazy("composed", "voyeur")),
    "role_watcher": ("🧐", pgettext_lazy("composed", "role watcher")),
    "motion_detector": ("🚨", pgettext_lazy("composed", "motion detector")),
    "bulletproof": ("🦺", pgettext_lazy("composed", "bulletproof")),
    "ascetic": ("🧘", pgettext_lazy("composed", "ascetic")),
    "macho": ("😤", pgettext_lazy("composed", "macho")),
    "strongman": ("💪", pgettext_lazy("composed", "strongman")),
    "ninja": ("🥷", pgettext_lazy("composed", "ninja")),
    "miller": ("🌾", pgettext_lazy("composed", "miller")),
    "godfather": ("🌹", pgettext_lazy("composed", "godfather")),
    "paranoid": ("😱", pgettext_lazy("composed", "paranoid gun owner")),
    "bomb": ("💣", pgettext_lazy("composed", "bomb")),
    "mason": ("📐", pgettext_lazy("composed", "mason")),
    "neighbor": ("🏡", pgettext_lazy("composed", "neighbor")),
    "lover": ("❤️", pgettext_lazy("composed", "lover")),
    "innocent_child": ("🧸", pgettext_lazy("composed", "innocent child")),
    "traitor": ("🐍", pgettext_lazy("composed", "traitor")),
    "backup": ("🎓", pgettext_lazy("composed", "backup")),
    "hunter": ("🏹", pgettext_lazy("composed", "hunter")),
    "idiot": ("🤪", pgettext_lazy("composed", "village idiot")),
    "double_voter": ("✌️", pgettext_lazy("composed", "double voter")),
    "vengeful": ("⚔️", pgettext_lazy("composed", "vengeful")),
    "encryptor": ("🔐", pgettext_lazy("composed", "encryptor")),
    "manual": ("✨", pgettext_lazy("composed", "special role")),
}

MODIFIER_NAMES: dict[str, Text] = {  # {count} is the N
    "odd-night": pgettext_lazy("composed", "odd-night"),
    "even-night": pgettext_lazy("composed", "even-night"),
    "night-N": pgettext_lazy("composed", "night-{count}"),
    "novice": pgettext_lazy("composed", "novice"),
    "activated": pgettext_lazy("composed", "activated"),
    "N-shot": pgettext_lazy("composed", "{count}-shot"),
    "non-consecutive": pgettext_lazy("composed", "non-consecutive"),
    "indecisive": pgettext_lazy("composed", "indecisive"),
    "self": pgettext_lazy("composed", "self-targeting"),
    "loyal": pgettext_lazy("composed", "loyal"),
    "disloyal": pgettext_lazy("composed", "disloyal"),
    "weak": pgettext_lazy("composed", "weak"),
    "lazy": pgettext_lazy("composed", "lazy"),
    "personal": pgettext_lazy("composed", "personal"),
    "compulsive": pgettext_lazy("composed", "compulsive"),
    "backup-for": pgettext_lazy("composed", "backup"),
    "enabler-for": pgettext_lazy("composed", "enabler for"),
    "day": pgettext_lazy("composed", "day"),
    "N-target": pgettext_lazy("composed", "{count}-target"),
}

_AS_LAST_THREAT = _("You win once your side is the only threat left and makes up at least half of the living.")

FACTION_WORDS = {
    "town": FactionWords(
        "🏠",
        pgettext_lazy("composed", "town"),
        pgettext_lazy("composed", "townie"),
        pgettext_lazy("composed", "the town"),
        _("The town has won."),
        _("You win when every threat is gone and one of your side still lives."),
    ),
    "mafia": FactionWords(
        "🎩",
        pgettext_lazy("composed", "mafia"),
        pgettext_lazy("composed", "mafia goon"),
        pgettext_lazy("side", "the mafia"),
        _("The mafia has won."),
        _AS_LAST_THREAT,
    ),
    "werewolves": FactionWords(
        "🐺",
        pgettext_lazy("composed", "werewolf"),
        pgettext_lazy("composed", "werewolf"),
        pgettext_lazy("composed", "the werewolves"),
        _("The werewolves have won."),
        _AS_LAST_THREAT,
    ),
    "cult": FactionWords(
        "🕯️",
        pgettext_lazy("composed", "cult"),
        pgettext_lazy("composed", "cultist"),
        pgettext_lazy("composed", "the cult"),
        _("The cult has won."),
        _AS_LAST_THREAT,
    ),
    "killer": FactionWords(
        "🔪",
        pgettext_lazy("composed", "serial killer"),
        pgettext_lazy("composed", "serial killer"),
        pgettext_lazy("composed", "the serial killer"),
        _("The serial killer has won."),
        _(
            "You play alone, and may kill one player each night. You win as the last threat, with at most one "
            "other player alive."
        ),
    ),
    "jester": FactionWords(
        "🃏",
        pgettext_lazy("composed", "jester"),
        pgettext_lazy("composed", "jester"),
        pgettext_lazy("composed", "the jester"),
        _("The jester has won."),
        _("You play alone, and win if you are hanged. The game then goes on."),
    ),
    "survivor": FactionWords(
        "⛺",
        pgettext_lazy("composed", "survivor"),
        pgettext_lazy("composed", "survivor"),
        pgettext_lazy("composed", "the survivor"),
        _("The survivor has won."),
        _("You play alone, and win if you are alive at the end."),
    ),
}

PRESET_NAMES = {
    "mountainous": "Mountainous",
    "cop_9er": "Cop 9er",
    "vigilante_10er": "Vigilante 10er",
    "matrix6": "Matrix6",
    "newd3": "NewD3",
    "wakkerdam": "Wakkerdam",
}
