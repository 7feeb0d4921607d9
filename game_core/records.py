"""Defines an event, who may see it, and how it appears in a view."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from game_core.state import State


class SeatlessViewer(StrEnum):
    """A viewer without a seat."""

    PUBLIC = "public"
    LEADER = "leader"


class AudienceGroup(StrEnum):
    """An audience that is not a list of seats."""

    EVERYONE = "everyone"
    SEALED = "sealed"  # nobody, not even the leaders, until the end


PUBLIC = SeatlessViewer.PUBLIC
LEADER = SeatlessViewer.LEADER
Viewer = int | SeatlessViewer
Audience = AudienceGroup | tuple[int, ...]  # seats are always joined by the leaders, so () is the leaders alone


class Event:
    """Something that happened. Subclasses are frozen dataclasses of seats and ids, never names or free text."""

    __slots__ = ()
    name: ClassVar[str]  # as stored, with a version: "died.1"

    def apply(self, state: "State") -> None:
        """Fold this into a state, which may have seen only part of the log."""

    def outlasts_retraction(self, same_phase: bool) -> bool:
        """Whether this still stands when the result before it is taken back."""
        return False

    def linger(self, state: "State") -> None:
        """Fold in what stays seen of this after it was taken back."""


@dataclass(frozen=True, slots=True)
class Record:
    event: Event
    audience: Audience
    correction: bool = False  # a leader's correction, or what followed from one

    def is_for(self, viewer: Viewer) -> bool:
        if isinstance(self.audience, tuple):
            return viewer is LEADER or viewer in self.audience
        return self.audience is AudienceGroup.EVERYONE


@dataclass(frozen=True, slots=True)
class Entry:
    """A record as a viewer has it."""

    event: Event
    phase: int  # the number of the phase in which it was written; 0 for the deal
    public: bool
    correction: bool
    # The index in the whole log. Its gaps count other people's secrets, so never show it.
    position: int = field(compare=False, repr=False)
    retracted: bool = False
