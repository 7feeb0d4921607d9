"""Draws random values from a keyed hash: the same on every Python, and one more draw never shifts another."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
VERSION = b"werewolf.lots.1"


def seed_from(number: int) -> str:
    """The seed, as 64 hex digits, that a script or a simulation writes as a number."""
    return f"{number % 2**256:064x}"


class Lots:
    """Draws random values, each named by its purpose; the same purpose always draws the same."""

    __slots__ = ("_key", "_prefix")

    def __init__(self, seed: str, *purpose: str | int) -> None:
        self._key = bytes.fromhex(seed)
        if len(self._key) != 32:
            raise ValueError("A seed is 64 hex digits.")
        self._prefix = purpose

    def about(self, *purpose: str | int) -> "Lots":
        return Lots(self._key.hex(), *self._prefix, *purpose)

    def below(self, limit: int, *purpose: str | int) -> int:
        message = "/".join(map(str, self._prefix + purpose)).encode()
        return int.from_bytes(blake2b(message, key=self._key, person=VERSION, digest_size=32).digest()) % limit

    def fraction(self, *purpose: str | int) -> float:
        return self.below(2**53, *purpose) / 2**53

    def happens(self, chance: float, *purpose: str | int) -> bool:
        return self.fraction(*purpose) < chance

    def pick(self, options: Sequence[T], *purpose: str | int) -> T:
        return options[self.below(len(options), *purpose)]

    def shuffled(self, options: Sequence[T], *purpose: str | int) -> list[T]:
        left = list(options)
        return [left.pop(self.below(len(left), *purpose, draw)) for draw in range(len(options))]
