"""Lists the factions, effects and roles that cards are made of. The rules look at effects, never at a role's id."""

from dataclasses import dataclass
from enum import StrEnum, auto

TOWN, MAFIA, WEREWOLVES, CULT = "town", "mafia", "werewolves", "cult"
KILLER, JESTER, SURVIVOR, LOVERS = "killer", "jester", "survivor", "lovers"
FACTIONS = (TOWN, MAFIA, WEREWOLVES, CULT, KILLER, JESTER, SURVIVOR)
TEAMS = (MAFIA, WEREWOLVES, CULT)
LONERS = (KILLER, JESTER, SURVIVOR)
THREATS = (*TEAMS, KILLER)


class Effect(StrEnum):
    """What a role does. Logs hold these words, so one never changes its meaning."""

    COMMUTE = auto()
    SWAP = auto()
    REDIRECT = auto()
    BLOCK = auto()
    STOP = auto()
    JAIL = auto()  # saves the target from every kill
    SAVE = auto()  # from one kill
    CURE = auto()  # of a poisoner's poison
    TAKE_ALONG = auto()  # the target dies if the maker is killed
    GUARD = auto()
    SHIELD = auto()
    HIDE = auto()
    KILL = auto()
    POISON = auto()  # the target dies a night later
    POTIONS = auto()
    RECRUIT = auto()
    COUPLE = auto()
    FRAME = auto()
    CLEAN = auto()
    SILENCE = auto()
    INVITE = auto()
    GIFT = auto()
    MESSAGE = auto()
    INTRODUCE = auto()
    VISIT = auto()
    INVESTIGATE = auto()
    MANUAL = auto()
    # The rest hold without an answer.
    VEST = auto()
    UNTOUCHABLE = auto()
    UNSAVABLE = auto()
    STRONG = auto()
    UNSEEN = auto()
    LOOKS_GUILTY = auto()
    LOOKS_TOWN = auto()
    KILL_VISITORS = auto()
    EXPLODE = auto()
    MASON = auto()
    NEIGHBOR = auto()
    LOVER = auto()
    ANNOUNCED = auto()
    TRAITOR = auto()
    INHERIT = auto()
    SHOOT = auto()
    SHOOT_IF_HANGED = auto()
    SURVIVE_HANGING = auto()
    DOUBLE_VOTE = auto()
    DAY_TALK = auto()
    GUN = auto()
    NO_MAFIA_GUN = auto()


class Finding(StrEnum):
    """What an investigator learns."""

    ALIGNMENT = auto()
    WEREWOLF = auto()
    ROLES = auto()
    VANILLA = auto()
    VANILLA_TOWN = auto()
    GUN = auto()
    HAS_KILLED = auto()
    IN_ROOM = auto()
    SHARES_ROOM = auto()
    VISITED = auto()
    VISITED_WITH = auto()
    VISITED_AT_ALL = auto()
    VISITORS = auto()
    VISITORS_ASKS = auto()
    VISITORS_ROLES = auto()
    MOTION = auto()

    @property
    def sees_visits(self) -> bool:
        return self is Finding.MOTION or self.startswith("visit")


@dataclass(frozen=True, slots=True)
class Ability:
    """A role as it stands on a card: all that the rules need to know of it, with its modifiers."""

    role: str  # also the id of its ask
    effects: tuple[Effect, ...]
    targets: int | None = None  # None if it has no ask of its own
    rank: int = 0  # a mover's, from 1
    finds: Finding | None = None
    self_from: int | None = None  # the first of its targets, from 0, that may be its holder
    modifiers: tuple[str, ...] = ()  # as written
    shots: int | None = None
    nights: tuple[int, ...] = ()  # those of `night-N`
    label: int | None = None  # tells a leader's manual roles apart

    @property
    def acts(self) -> bool:
        """Whether it is one of the roles that act at night, which a backup can inherit."""
        own_ask = self.targets is not None and not self.is_activated and Effect.MANUAL not in self.effects
        return own_ask or Effect.POTIONS in self.effects

    @property
    def is_activated(self) -> bool:
        return self.targets is not None and self.effects[0] in SWITCHABLE

    @property
    def is_held(self) -> bool:
        return "backup-for" not in self.modifiers and "enabler-for" not in self.modifiers

    @property
    def by_day(self) -> bool:
        return "day" in self.modifiers

    def fits(self, night: int) -> bool:
        """Whether it can be used, or holds, on the night (or day) with this count."""
        ruled_out = ("even-night" if night % 2 else "odd-night", "novice" if night == 1 else None)
        if any(modifier in ruled_out for modifier in self.modifiers) or (Effect.COUPLE in self.effects and night > 1):
            return False
        return not self.nights or night in self.nights


E = Effect
SWITCHABLE = (E.VEST, E.UNTOUCHABLE, E.UNSAVABLE, E.STRONG, E.UNSEEN)


def _investigator(role: str, finds: Finding, *effects: Effect) -> Ability:
    return Ability(role, (E.INVESTIGATE, *effects), 1, finds=finds)


ROLES = {
    ability.role: ability
    for ability in (
        Ability("commuter", (E.COMMUTE,), 0),
        Ability("bus_driver", (E.SWAP,), 2, rank=1),
        Ability("redirector", (E.REDIRECT,), 2, rank=6, self_from=1),
        Ability("roleblocker", (E.BLOCK,), 1, rank=2),
        Ability("jailkeeper", (E.JAIL, E.BLOCK), 1, rank=3),
        Ability("rolestopper", (E.STOP,), 1, rank=5),
        Ability("alien", (E.BLOCK, E.STOP), 1, rank=4),
        Ability("doctor", (E.SAVE, E.CURE, E.NO_MAFIA_GUN), 1),
        Ability("babysitter", (E.SAVE, E.TAKE_ALONG), 1),
        Ability("bodyguard", (E.GUARD,), 1),
        Ability("shield", (E.SHIELD,), 1),
        Ability("hider", (E.HIDE,), 1),
        Ability("vigilante", (E.KILL, E.GUN), 1),
        Ability("poisoner", (E.POISON,), 1),
        Ability("witch", (E.POTIONS,)),
        Ability("cult_leader", (E.RECRUIT,), 1),
        Ability("cupid", (E.COUPLE,), 2, self_from=0),
        Ability("framer", (E.FRAME,), 1),
        Ability("janitor", (E.CLEAN,), 1),
        Ability("silencer", (E.SILENCE,), 1),
        Ability("neighborizer", (E.INVITE,), 1),
        Ability("fruit_vendor", (E.GIFT,), 1),
        Ability("messenger", (E.MESSAGE,), 1),
        Ability("friendly_neighbor", (E.INTRODUCE,), 1),
        Ability("visitor", (E.VISIT,), 1),
        _investigator("cop", Finding.ALIGNMENT, E.GUN),
        _investigator("seer", Finding.WEREWOLF),
        _investigator("role_cop", Finding.ROLES, E.GUN),
        _investigator("vanilla_cop", Finding.VANILLA, E.GUN),
        _investigator("neapolitan", Finding.VANILLA_TOWN),
        _investigator("gunsmith", Finding.GUN, E.GUN),
        _investigator("detective", Finding.HAS_KILLED, E.GUN),
        _investigator("pt_cop", Finding.IN_ROOM),
        _investigator("traffic_analyst", Finding.SHARES_ROOM),
        _investigator("tracker", Finding.VISITED),
        _investigator("follower", Finding.VISITED_WITH),
        _investigator("reporter", Finding.VISITED_AT_ALL),
        _investigator("watcher", Finding.VISITORS),
        _investigator("voyeur", Finding.VISITORS_ASKS),
        _investigator("role_watcher", Finding.VISITORS_ROLES),
        _investigator("motion_detector", Finding.MOTION),
        Ability("bulletproof", (E.VEST,)),
        Ability("ascetic", (E.UNTOUCHABLE,)),
        Ability("macho", (E.UNSAVABLE,)),
        Ability("strongman", (E.STRONG,)),
        Ability("ninja", (E.UNSEEN,)),
        Ability("miller", (E.LOOKS_GUILTY,)),
        Ability("godfather", (E.LOOKS_TOWN,)),
        Ability("paranoid", (E.KILL_VISITORS, E.GUN)),
        Ability("bomb", (E.EXPLODE,)),
        Ability("mason", (E.MASON,)),
        Ability("neighbor", (E.NEIGHBOR,)),
        Ability("lover", (E.LOVER,)),
        Ability("innocent_child", (E.ANNOUNCED,)),
        Ability("traitor", (E.TRAITOR, E.NO_MAFIA_GUN)),
        Ability("backup", (E.INHERIT,)),
        Ability("hunter", (E.SHOOT, E.GUN)),
        Ability("idiot", (E.SURVIVE_HANGING,)),
        Ability("double_voter", (E.DOUBLE_VOTE,)),
        Ability("vengeful", (E.SHOOT_IF_HANGED,)),
        Ability("encryptor", (E.DAY_TALK,)),
        Ability("manual", (E.MANUAL,), 1),
    )
}

# The night's asks that are not a role's own.
FACTION_KILL = Ability("kill", (E.KILL,), 1)
POISON = Ability("poison", (E.KILL,), 1, shots=1)
HEAL = Ability("heal", (E.SAVE,), 0, shots=1)
POTIONS = (HEAL, POISON)
