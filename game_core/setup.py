"""Defines a game's setup: its ruleset, seats, deck and options."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from itertools import product
from typing import Any

OptionValue = bool | int | float | str | None


@dataclass(frozen=True, slots=True)
class CustomRole:
    """A role that the leader resolves by hand. Its id is custom_1, custom_2...; its words live in the site."""

    id: str
    side: str
    night_choice: bool = False


@dataclass(frozen=True, slots=True)
class Alternative:
    """Cards that the seed may add to a deck."""

    cards: tuple[str, ...]
    weight: int = 1


Slot = tuple[Alternative, ...]  # the seed picks one; a list of whole decks is one slot


@dataclass(frozen=True, slots=True)
class Setup:
    ruleset: str
    seats: int
    deck: tuple[str, ...]  # one role id a card, centre cards included
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    custom_roles: tuple[CustomRole, ...] = ()
    # Composed games only.
    slots: tuple[Slot, ...] = ()  # a semi-open setup's, on top of the deck
    possible_roles: tuple[str, ...] = ()  # what a closed setup says that it may hold
    seated: tuple[tuple[int, str], ...] = ()  # the seats that get a card of the deck by hand

    def __post_init__(self) -> None:
        # The deck is public, so its order must say nothing about the seats.
        object.__setattr__(self, "deck", tuple(sorted(self.deck)))
        object.__setattr__(self, "options", dict(sorted(self.options.items())))

    def possible_cards(self) -> set[str]:
        return {*self.deck, *(card for slot in self.slots for each in slot for card in each.cards)}

    def possible_decks(self) -> Iterator[tuple[str, ...]]:
        for picked in product(*self.slots):
            yield (*self.deck, *(card for each in picked for card in each.cards))

    def to_json(self) -> dict[str, Any]:
        # The deal's hash is taken of this, so a key that older setups lack is left out when it is empty.
        later = {
            "slots": [[{"cards": list(each.cards), "weight": each.weight} for each in slot] for slot in self.slots],
            "possible_roles": list(self.possible_roles),
            "seated": [list(pair) for pair in self.seated],
        }
        return {
            "ruleset": self.ruleset,
            "seats": self.seats,
            "deck": list(self.deck),
            "options": dict(self.options),
            "custom_roles": [asdict(role) for role in self.custom_roles],
            **{key: value for key, value in later.items() if value},
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Setup":
        custom_roles = tuple(CustomRole(**role) for role in data.get("custom_roles", ()))
        slots = tuple(
            tuple(Alternative(tuple(each["cards"]), each.get("weight", 1)) for each in slot)
            for slot in data.get("slots", ())
        )
        return cls(
            data["ruleset"],
            data["seats"],
            tuple(data["deck"]),
            data.get("options", {}),
            custom_roles,
            slots,
            tuple(data.get("possible_roles", ())),
            tuple((seat, card) for seat, card in data.get("seated", ())),
        )


def deck_of(**counts: int) -> tuple[str, ...]:
    return tuple(role for role, count in counts.items() for _ in range(count))
