"""Defines an action and a night's outcome, and says when an action fails."""

from dataclasses import dataclass, field

from game_core.events import Reason
from game_core.rulesets.composed.catalogue import FACTION_KILL, POTIONS, SWITCHABLE, Ability, Effect
from game_core.rulesets.composed.events import Told
from game_core.rulesets.composed.situation import Situation

FAILURES = (
    "blocked",
    "cancelled",  # by a leader
    "commuter",
    "ascetic",
    "stopped",
    "loyal",
    "disloyal",
    "lazy",
    "enabler_dead",
    "clash",  # with another bus driver or redirector
)


@dataclass(eq=False, slots=True)
class Action:
    """An answer that stands. The night fills in where it lands and whether it fails."""

    seat: int
    ability: Ability
    sent: tuple[int, ...]
    by_lot: bool = False
    failure: str | None = None
    resolved: bool = False
    targets: tuple[int, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.targets = self.sent

    @property
    def ask(self) -> str:
        return self.ability.role

    @property
    def target(self) -> int:
        return self.targets[0]

    @property
    def visits(self) -> tuple[int, ...]:
        return () if self.failure in ("blocked", "cancelled") else self.targets

    def does(self, effect: Effect) -> bool:
        return effect in self.ability.effects

    def affects(self, ask: str) -> bool:
        """Whether it can block, stop, move, shield, save from or see this ask."""
        return ask != FACTION_KILL.role or "personal" not in self.ability.modifiers


@dataclass
class Night:
    """What becomes of a night's actions."""

    dusk: Situation
    actions: list[Action]
    switched_on: set[tuple[int, Effect]] = field(default_factory=set)
    stops: list[Action] = field(default_factory=list)
    killers: set[int] = field(default_factory=set)  # who made a kill that did not fail
    killed: set[int] = field(default_factory=set)  # in step 4
    dead: set[int] = field(default_factory=set)  # in steps 4 and 5
    vest_hits: list[int] = field(default_factory=list)  # a seat for each kill that a counted vest took
    recruits: set[int] = field(default_factory=set)
    couples: list[tuple[int, ...]] = field(default_factory=list)
    invitations: list[tuple[int, int]] = field(default_factory=list)  # the room's owner, and his guest
    results: list[Told] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)

    def working(self, effect: Effect) -> list[Action]:
        return [each for each in self.actions if effect in each.ability.effects and each.resolved and not each.failure]

    def targets_of(self, effect: Effect) -> list[int]:
        return sorted({action.target for action in self.working(effect)})

    def holds(self, seat: int, effect: Effect) -> bool:
        return (seat, effect) in self.switched_on

    def explain(self, code: str, by: int | None, target: int | None) -> None:
        self.reasons.append(Reason(code, by, target))

    def switch_on_standing_roles(self, *, by_day: bool = False) -> None:
        """Switch on the vests and their like that need no answer. One that is for some nights never holds by day."""
        for seat in self.dusk.alive:
            for ability in self.dusk.cards[seat].abilities:
                if ability.effects[0] in SWITCHABLE and not ability.is_activated:
                    always = not ability.nights and ability.fits(1) and ability.fits(2)
                    if always if by_day else ability.fits(self.dusk.count):
                        self.switched_on.add((seat, ability.effects[0]))

    def is_strong(self, action: Action) -> bool:
        return action.does(Effect.KILL) and self.holds(action.seat, Effect.STRONG)

    def may_save(self, saver: int, seat: int) -> bool:
        return saver == seat or not self.holds(seat, Effect.UNSAVABLE)

    def why_it_fails(self, action: Action) -> str | None:
        """Return why an action that is not blocked would fail if it were resolved now."""
        dusk, modifiers = self.dusk, action.ability.modifiers
        for target in action.targets:
            if self.holds(target, Effect.COMMUTE):
                return "commuter"
            if self.holds(target, Effect.UNTOUCHABLE) and not action.does(Effect.KILL):
                return "ascetic"
            if any(self._stops(stop, action) for stop in self.stops if stop.target == target):
                return "stopped"
            if (rule := "disloyal" if dusk.side(target) == dusk.side(action.seat) else "loyal") in modifiers:
                return rule
        if "lazy" in modifiers and sum(dusk.threats().values()) == 1:
            return "lazy"
        return "enabler_dead" if dusk.is_disabled(self._role_behind(action)) else None

    def _stops(self, stop: Action, action: Action) -> bool:
        if not action.does(Effect.KILL):
            return True
        return stop.affects(action.ask) and not self.is_strong(action) and self.may_save(stop.seat, stop.target)

    def _role_behind(self, action: Action) -> str:
        if action.ability not in POTIONS:
            return action.ask
        return next(each.role for each in self.dusk.cards[action.seat].held if Effect.POTIONS in each.effects)
