"""The table's words for its roles, sounds and moves."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

# With a context, since the forum games' communities have words of their own for the same roles.
ROLE_NAMES = {
    "villager": pgettext_lazy("table", "Villager"),
    "wolf": pgettext_lazy("table", "Werewolf"),
    "seer": pgettext_lazy("table", "Seer"),
    "protector": pgettext_lazy("table", "Protector"),
    "witch": pgettext_lazy("table", "Witch"),
    "listener": pgettext_lazy("table", "Listener"),
    "trail_layer": pgettext_lazy("table", "Trail layer"),
    "silent_paw": pgettext_lazy("table", "Silent paw"),
}
ROLE_ABILITIES = {
    "villager": _("Has two ears and a vote. Wins when all the wolves are dead."),
    "wolf": _("Picks a victim with the pack each night. The wolves win once they are as many as the rest."),
    "seer": _("Looks at one player each night, and learns at dawn whether that is a wolf."),
    "protector": _("Protects another player from the pack each night."),
    "witch": _("Is shown the pack's victim. Can heal once and poison once."),
    "listener": _("Reads at dawn whether a wolf sound came near."),
    "trail_layer": _("A wolf who can lay one false wolf sound, on any living player's phone."),
    "silent_paw": _("A wolf who never leaves a trace."),
}
SOUND_NAMES = {
    "wolf": pgettext_lazy("sound", "Howl"),
    "owl": pgettext_lazy("sound", "Owl"),
    "clink": pgettext_lazy("sound", "Clink"),
    "bubble": pgettext_lazy("sound", "Bubbles"),
    "steps": pgettext_lazy("sound", "Steps"),
    "door": pgettext_lazy("sound", "Door"),
    "rustle": pgettext_lazy("sound", "Rustle"),
    "yawn": pgettext_lazy("sound", "Yawn"),
    "wind": pgettext_lazy("sound", "Wind"),
}
TRACE_MEANINGS = {
    "wolf": _("A wolf sits near this phone."),
    "owl": _("The seer sits near this phone."),
    "clink": _("The protector sits near this phone."),
    "bubble": _("The witch sits near this phone."),
}
SOUND_KINDS = {
    "trace": _("%(sound)s on %(phone)s's phone: the trace of %(origin)s"),
    "false_trace": _("%(sound)s on %(phone)s's phone: a false trail, laid by %(origin)s"),
    "mask": _("%(sound)s on %(phone)s's phone: it covered the howl"),
    "atmosphere": _("%(sound)s on %(phone)s's phone"),
}
MOVES = {
    "eat": _("%(name)s wanted to eat %(target)s."),
    "inspect": _("%(name)s looked at %(target)s."),
    "protect": _("%(name)s protected %(target)s."),
    "lay_trail": _("%(name)s laid a false trail to %(target)s."),
    "heal": _("%(name)s healed %(target)s."),
    "poison": _("%(name)s poisoned %(target)s."),
}
