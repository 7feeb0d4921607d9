"""Defines a game's phases, and the steps of a phase. Both are public."""

from dataclasses import dataclass
from enum import StrEnum


class Pace(StrEnum):
    """How long a step lasts; the site turns this into a deadline."""

    DAY = "day"
    NIGHT = "night"
    GAP = "gap"  # between a deadline and its result: a leader can still enter the closed step's answers
    SHOT = "shot"  # a short wait for one answer that a result has called for


@dataclass(frozen=True, slots=True)
class Phase:
    number: int  # from 1
    id: str  # the ruleset's own name for it
    count: int  # the 2 of "night 2"
    is_day: bool
    ballot: str | None = None  # the id of the ask that is this phase's ballot
    public_ballot: bool = False  # every living player owes a post and a vote in the thread


@dataclass(frozen=True, slots=True)
class Step:
    serial: int  # from 1, never used twice in a game
    id: str
    pace: Pace
    thread_open: bool
    ends_when_answered: bool = False
    seconds: float | None = None  # where the rules, not a schedule, fix the length
