"""Tells a player what each effect, finding and modifier does. Role messages are put together from these."""

from django.utils.translation import gettext_lazy as _

from game_core.rulesets.composed import Effect, Finding
from werewolf.rulebook.terms import Text

AT_NIGHT: dict[int, Text] = {  # by the number of targets
    0: _("You may use this at night."),
    1: _("At night you may name a player."),
    2: _("At night you may name two players."),
}

# The effects that only a gunsmith notices are told in the gunsmith's text, and an investigation by its finding.
EFFECT_TEXTS: dict[Effect, Text] = {
    Effect.COMMUTE: _("You leave town, and every action aimed at you fails."),
    Effect.SWAP: _("Actions aimed at either go to the other."),
    Effect.REDIRECT: _("The first one's actions with one target go to the second, who may be you."),
    Effect.BLOCK: _("That player's actions fail."),
    Effect.STOP: _("Other actions aimed at that player fail."),
    Effect.JAIL: _("You save that player from every kill."),
    Effect.SAVE: _("You save that player from one kill."),
    Effect.CURE: _("You also cure a poisoning from the night before."),
    Effect.TAKE_ALONG: _("If you are killed that night, that player dies too."),
    Effect.GUARD: _("You save that player from one kill, and die of it yourself."),
    Effect.SHIELD: _("Each kill that this player makes hits you instead."),
    Effect.HIDE: _("You hide there, safe from every kill, but die if that player is killed."),
    Effect.KILL: _("You try to kill that player."),
    Effect.POISON: _("That player dies at the end of the next night, unless a doctor comes during it."),
    Effect.POTIONS: _(
        "Late in the night you hear whom the werewolves, or else the mafia, attack. You have two potions for "
        "the whole game: one heals that victim, even you, and one poisons another player."
    ),
    Effect.RECRUIT: _("A town player who is not a mason joins your cult, and keeps their roles."),
    Effect.COUPLE: _(
        "On the first night only, and you may be one of them. They become lovers, share a room and die together."
    ),
    Effect.FRAME: _("That night, the player shows up as not town to a cop."),
    Effect.CLEAN: _("If that player dies that night, only you see the card."),
    Effect.SILENCE: _("That player cannot vote the next day, and everyone is told."),
    Effect.INVITE: _("That player joins your room for the rest of the game."),
    Effect.GIFT: _("That player gets fruit, without learning from whom."),
    Effect.MESSAGE: _("That player gets your text, without learning from whom."),
    Effect.INTRODUCE: _("That player learns that you came, and your side."),
    Effect.VISIT: _("You visit, and nothing else happens."),
    Effect.MANUAL: _("The leader decides what comes of it."),
    Effect.VEST: _("You are saved from kills."),
    Effect.UNTOUCHABLE: _("Every action aimed at you fails, except kills."),
    Effect.UNSAVABLE: _("No other player can save you from a kill."),
    Effect.STRONG: _(
        "Nothing blocks or stops your kills, and nothing saves from them. They can be moved, and they miss a commuter."
    ),
    Effect.UNSEEN: _("No investigator sees your visits."),
    Effect.LOOKS_GUILTY: _("You show up as not town to a cop."),
    Effect.LOOKS_TOWN: _("You show up as town to a cop."),
    Effect.KILL_VISITORS: _("You fire at every other player whose action works on you."),
    Effect.EXPLODE: _("If you are killed at night, all who attacked you die too."),
    Effect.MASON: _("You share a room with the other masons, and know their side."),
    Effect.NEIGHBOR: _("You share a room with the other neighbors, whose side you do not know."),
    Effect.LOVER: _("You share a room with your lovers, and die of grief when one of them dies."),
    Effect.ANNOUNCED: _("Your side is announced at the start."),
    Effect.TRAITOR: _(
        "You know your side, but they do not know you, and you have no room and no kill. With only traitors "
        "left, your side is no threat."
    ),
    Effect.INHERIT: _(
        "When one of your side dies with night roles that you lack, you take them over, with the uses that are left."
    ),
    Effect.SHOOT: _("When you die, this role is shown and you may shoot a player, whom nothing saves."),
    Effect.SHOOT_IF_HANGED: _("If you are hanged, this role is shown and you may shoot a player, whom nothing saves."),
    Effect.SURVIVE_HANGING: _(
        "You survive your first hanging. Your role is then revealed, and you can no longer vote."
    ),
    Effect.DOUBLE_VOTE: _("Your vote counts twice."),
    Effect.DAY_TALK: _("While you live, your rooms are open by day too."),
}

FINDING_TEXTS: dict[Finding, Text] = {
    Finding.ALIGNMENT: _("You learn whether that player is town."),
    Finding.WEREWOLF: _("You learn whether that player is a werewolf."),
    Finding.ROLES: _("You learn that player's roles, but not the side."),
    Finding.VANILLA: _("You learn whether that player has no role."),
    Finding.VANILLA_TOWN: _("You learn whether that player is town and has no role."),
    Finding.GUN: _(
        "You learn whether that player has a gun. Cops, role cops, vanilla cops, gunsmiths, detectives, "
        "vigilantes, hunters and paranoid gun owners have one, and so do the mafia, except their doctors and "
        "traitors."
    ),
    Finding.HAS_KILLED: _("You learn whether that player has ever made a kill, even one that was survived."),
    Finding.IN_ROOM: _("You learn whether that player is in a room."),
    Finding.SHARES_ROOM: _("You learn whether that player shares a room with anyone alive."),
    Finding.VISITED: _("You learn who that player visited."),
    Finding.VISITED_WITH: _("You learn which actions that player used."),
    Finding.VISITED_AT_ALL: _("You learn whether that player visited anyone."),
    Finding.VISITORS: _("You learn who else visited that player."),
    Finding.VISITORS_ASKS: _("You learn which actions others used on that player."),
    Finding.VISITORS_ROLES: _("You learn the roles of that player's other visitors."),
    Finding.MOTION: _("You learn whether that player visited anyone or had another visitor."),
}

MODIFIER_TEXTS: dict[str, Text] = {  # {count} is the N
    "odd-night": _("Only on odd nights."),
    "even-night": _("Only on even nights."),
    "night-N": _("Only on night {count}."),
    "novice": _("Not on the first night."),
    "activated": _("It only works on a night when you activate it."),
    "N-shot": _("Uses in the whole game: {count}."),
    "non-consecutive": _("Not two nights in a row."),
    "indecisive": _("Not the same player two nights in a row."),
    "self": _("You may name yourself."),
    "loyal": _("It fails on anyone who is not of your side."),
    "disloyal": _("It fails on anyone of your own side."),
    "weak": _("You die if it works on anyone who is not town."),
    "lazy": _("It fails once the threats are down to one living player."),
    "personal": _("It neither affects nor sees a side's own kill."),
    "compulsive": _("If you name nobody, a target is picked at random."),
    "backup-for": _("You get this role only once another of your side who had it has died."),
    "enabler-for": _("You do not have this role, but once you are dead it works for nobody."),
    "day": _("Once a day you may name a player, with immediate effect."),
    "N-target": _("Players to name: {count}."),
}
