"""Gathers what the rules need to know of the players, from a state or from one viewer's part of it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from game_core.records import Event
from game_core.rulesets.composed.cards import Card
from game_core.rulesets.composed.catalogue import LONERS, THREATS, Ability, Effect
from game_core.state import State

Side = tuple[str, int | None]  # a faction, with the seat if it is a faction of one


@dataclass
class Situation:
    count: int  # the 2 of "night 2"
    alive: tuple[int, ...]
    rooms: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    dealt: Mapping[int, str] = field(default_factory=dict)
    cards: dict[int, Card] = field(default_factory=dict)
    uses: dict[tuple[int, str], int] = field(default_factory=dict)  # by seat and ask
    last_use: dict[tuple[int, str], tuple[int, tuple[int, ...]]] = field(default_factory=dict)  # when, and on whom
    lovers: list[tuple[int, ...]] = field(default_factory=list)
    killers: set[int] = field(default_factory=set)
    poisoned: set[tuple[int, int]] = field(default_factory=set)  # the seat, and the night on which it is to die
    voteless: set[int] = field(default_factory=set)
    shooters: set[int] = field(default_factory=set)  # the dead who still have their shot
    mayor: int | None = None

    def side(self, seat: int) -> Side:
        faction = self.cards[seat].faction
        return faction, seat if faction in LONERS else None

    def holders(self, effect: Effect) -> tuple[int, ...]:
        """Who has a role with this effect, living or dead."""
        return tuple([seat for seat, card in self.cards.items() if card.abilities and card.has(effect)])

    def threats(self) -> dict[Side, int]:
        """Return each living threat with its head count. Traitors count, but make no threat by themselves."""
        seats = [seat for seat in self.alive if self.cards[seat].faction in THREATS]
        real = {self.side(seat) for seat in seats if not self.cards[seat].has(Effect.TRAITOR)}
        return {side: count for side, count in Counter(map(self.side, seats)).items() if side in real}

    def uses_left(self, seat: int, ability: Ability) -> int | None:
        return None if ability.shots is None else ability.shots - self.uses.get((seat, ability.role), 0)

    def named_last_time(self, seat: int, ability: Ability) -> tuple[int, ...] | None:
        """Whom his use of it named the night (or day) before; None if he did not use it then."""
        count, targets = self.last_use.get((seat, ability.role), (None, ()))
        return targets if count == self.count - 1 else None

    def may_use(self, seat: int, ability: Ability) -> bool:
        resting = "non-consecutive" in ability.modifiers and self.named_last_time(seat, ability) is not None
        return ability.fits(self.count) and self.uses_left(seat, ability) != 0 and not resting

    def is_disabled(self, role: str) -> bool:
        """Whether an enabler of this role is dead."""
        return any(
            ability.role == role and "enabler-for" in ability.modifiers
            for seat, card in self.cards.items()
            if card.abilities and seat not in self.alive
            for ability in card.abilities
        )

    def grieving(self, dead: Iterable[int]) -> list[int]:
        """Return the living who die of grief for these dead, or for each other, in seat order."""
        gone = set(dead)
        while more := {seat for group in self.lovers if not gone.isdisjoint(group) for seat in group} - gone:
            gone |= more
        return [seat for seat in self.alive if seat in gone]


class Change(Event):
    """An event that changes the situation."""

    __slots__ = ()

    def change(self, situation: Situation) -> None:
        raise NotImplementedError


def situation_of(state: State) -> Situation:
    """Return the situation. From a player's view it holds his own card only, and never what is left of a vest."""
    situation = Situation(state.phase.count, state.alive, dict(state.teams), state.dealt)
    for entry in state.entries:
        if isinstance(entry.event, Change) and not entry.retracted:
            entry.event.change(situation)
    return situation
