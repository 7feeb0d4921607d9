"""Folds a log, or the part of it that one viewer may see, into a state. It never runs a ruleset."""

from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Self, TypeVar

from game_core.asks import Answered, Ask, AskKey
from game_core.events import Died, GameEnded, Learned, Retracted, StepClosed
from game_core.phases import Pace, Phase, Step
from game_core.records import Entry, Event
from game_core.setup import Setup

E = TypeVar("E", bound=Event)
NO_SETUP = Setup("", 0, ())
THE_DEAL = Phase(0, "deal", 0, is_day=False)
NO_STEP = Step(0, "deal", Pace.NIGHT, thread_open=False)


@dataclass
class State:
    setup: Setup = NO_SETUP
    seed: str | None = None
    phase: Phase = THE_DEAL
    step: Step = NO_STEP  # once the game has ended, the last one
    ending: GameEnded | None = None
    alive: tuple[int, ...] = ()
    dead: dict[int, Died] = field(default_factory=dict)
    dealt: dict[int, str] = field(default_factory=dict)
    roles: dict[int, str] = field(default_factory=dict)
    seen: dict[int, str] = field(default_factory=dict)  # roles shown at a death or told in private
    centre: list[str] = field(default_factory=list)
    teams: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the dead included
    facts: list[Learned] = field(default_factory=list)
    misses: dict[int, tuple[int, ...]] = field(default_factory=dict)  # the phases of each seat's misses
    asked: dict[AskKey, Ask] = field(default_factory=dict)  # this step's questions, as they were put
    overdue: dict[AskKey, Ask] = field(default_factory=dict)  # in a gap, those of the step before
    answers: dict[AskKey, Answered] = field(default_factory=dict)  # the whole phase's
    excused: set[AskKey] = field(default_factory=set)
    posted: set[int] = field(default_factory=set)
    offered: dict[AskKey, Ask] = field(default_factory=dict)  # standing orders that can be left
    standing: dict[AskKey, Answered] = field(default_factory=dict)  # and those that were
    entries: list[Entry] = field(default_factory=list)

    def copy(self) -> Self:
        twin = copy(self)
        vars(twin).update(
            {name: value.copy() for name, value in vars(self).items() if isinstance(value, list | dict | set)}
        )
        return twin

    def take_back(self, phase: int) -> None:
        """Fold again from the start, without what followed the close of this phase's first step."""
        before = State()
        undoing = False
        for entry in self.entries:
            event = entry.event
            undoing = undoing or (isinstance(event, StepClosed) and entry.phase == phase and not entry.retracted)
            if entry.retracted or (undoing and not event.outlasts_retraction(entry.phase == phase)):
                entry = replace(entry, retracted=True)
                event.linger(before)
            elif not isinstance(event, Retracted):
                event.apply(before)
            before.entries.append(entry)
        for part in fields(State):
            setattr(self, part.name, getattr(before, part.name))

    @property
    def ended(self) -> bool:
        return self.ending is not None

    @property
    def deaths(self) -> list[Died]:
        return list(self.dead.values())

    def events(self, kind: type[E], *, phase: int | None = None) -> list[E]:
        """The events of a kind that stand, oldest first."""
        return [
            entry.event
            for entry in self.entries
            if isinstance(entry.event, kind) and not entry.retracted and phase in (None, entry.phase)
        ]

    def latest(self, kind: type[E]) -> E | None:
        for entry in reversed(self.entries):
            if isinstance(entry.event, kind) and not entry.retracted:
                return entry.event
        return None

    def holders(self, *roles: str) -> tuple[int, ...]:
        """Who holds one of these roles, living or dead."""
        return tuple([seat for seat, role in self.roles.items() if role in roles])

    def living(self, *roles: str) -> tuple[int, ...]:
        return tuple([seat for seat, role in self.roles.items() if role in roles and seat not in self.dead])

    def others(self, seat: int) -> tuple[int, ...]:
        return tuple([other for other in self.alive if other != seat])

    def target(self, ask: str, owner: int | str) -> int | None:
        """Whom a seat or a team has named in this phase."""
        answer = self.answers.get((ask, owner))
        return answer.targets[0] if answer and answer.targets else None

    def choices(self, ask: str) -> dict[int, int]:
        """Return each sender's first target in this phase, in seat order."""
        given = [(each.seat, each.targets[0]) for each in self.answers.values() if each.ask == ask and each.targets]
        return dict(sorted(given))

    def all_targets(self, ask: str) -> dict[int, tuple[int, ...]]:
        """Return each sender's targets in this phase, in seat order, for an ask that takes several."""
        return dict(
            sorted((each.seat, each.targets) for each in self.answers.values() if each.ask == ask and each.targets)
        )

    def as_it_stands(self, ask: Ask) -> Ask:
        """An ask with its answer, and without those who have died since it was put."""
        answer = (self.standing if ask.standing else self.answers).get(ask.key)
        dead = self.dead.keys()
        if not (answer or self.excused or ask.standing) and dead.isdisjoint(ask.seats + ask.targets):
            return ask
        if answer and ask.standing:
            named = tuple(seat for seat in answer.targets if seat not in dead)
            answer = replace(answer, targets=named) if named else None
        return replace(
            ask,
            seats=tuple(seat for seat in ask.seats if ask.posthumous or seat not in dead),
            targets=tuple(target for target in ask.targets if ask.centre or target not in dead),
            owed=ask.owed and ask.key not in self.excused,
            answer=answer,
        )
