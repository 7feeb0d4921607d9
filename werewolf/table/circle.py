"""Where each chair is drawn for one phone: its owner at the bottom, the next one clockwise on his left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Spot:
    """A place on an oval with two chairs a row, so that twenty names fit on a phone without touching."""

    row: int
    rows: int
    across: float  # from -1 at the far left to 1 at the far right

    @property
    def classes(self) -> str:
        side = "left" if self.across < 0 else "right"
        return f"row-{self.row} {side} out-{round(abs(self.across) * 10)}"


def spots(count: int) -> list[Spot]:
    top = count // 2
    gap = 4 if count < 4 else 1  # The first few to sit down leave the middle free.
    rows = max(top, 1) * gap + 1

    def spot(steps: int) -> Spot:
        from_bottom = min(steps, count - steps)
        reach = math.sqrt(1 - (1 - 4 * from_bottom / count) ** 2)
        if count % 2 and steps and from_bottom == top:
            reach = 0.5  # The two who share the top row sit side by side.
        return Spot(rows - from_bottom * gap, rows, -reach if steps < count / 2 else reach)

    return [spot(steps) for steps in range(count)]


def seen_from(order: Sequence[T], owner: object) -> list[tuple[T, Spot]]:
    start = order.index(owner) if owner in order else 0
    return list(zip([*order[start:], *order[:start]], spots(len(order)), strict=True))
