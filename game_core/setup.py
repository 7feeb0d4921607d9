"""Defines a game's setup: its ruleset, seats, deck and options."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

OptionValue = bool | int | float | str | None


@dataclass(frozen=True, slots=True)
class CustomRole:
    """A role that the leader resolves by hand. Its id is custom_1, custom_2...; its words live in the site."""

    id: str
    side: str
    night_choice: bool = False


@dataclass(frozen=True, slots=True)
class Setup:
    ruleset: str
    seats: int
    deck: tuple[str, ...]  # one role id a card, centre cards included
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    custom_roles: tuple[CustomRole, ...] = ()

    def __post_init__(self) -> None:
        # The deck is public, so its order must say nothing about the seats.
        object.__setattr__(self, "deck", tuple(sorted(self.deck)))
        object.__setattr__(self, "options", dict(sorted(self.options.items())))

    def to_json(self) -> dict[str, Any]:
        return {
            "ruleset": self.ruleset,
            "seats": self.seats,
            "deck": list(self.deck),
            "options": dict(self.options),
            "custom_roles": [asdict(role) for role in self.custom_roles],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Setup":
        custom_roles = tuple(CustomRole(**role) for role in data.get("custom_roles", ()))
        return cls(data["ruleset"], data["seats"], tuple(data["deck"]), data.get("options", {}), custom_roles)


def deck_of(**counts: int) -> tuple[str, ...]:
    return tuple(role for role, count in counts.items() for _ in range(count))
