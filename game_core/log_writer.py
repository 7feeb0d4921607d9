"""Appends events to a game's log, each with its audience."""

from collections.abc import Iterable, Mapping

from game_core.asks import Ask, Asked
from game_core.events import (
    Died,
    GameEnded,
    Learned,
    NobodyDied,
    PhaseBegan,
    Reason,
    ResultPublished,
    RoomOpened,
    StepOpened,
)
from game_core.log import GameLog
from game_core.lots import Lots
from game_core.phases import Pace, Phase, Step
from game_core.records import Audience, AudienceGroup, Event, Record


class LogWriter:
    """Writes on its own copy of a game; `state` is up to date after every record."""

    def __init__(self, game: GameLog, *, correction: bool = False) -> None:
        self.game = game.extended()
        self.state = self.game.state
        self.correction = correction
        self._start = len(game.records)

    @property
    def written(self) -> list[Record]:
        return self.game.records[self._start :]

    @property
    def lots(self) -> Lots:
        """Return the lots of this phase."""
        assert self.state.seed is not None
        return Lots(self.state.seed, self.state.phase.number)

    def write(self, event: Event, audience: Audience) -> None:
        self.game.append(Record(event, audience, self.correction))

    def announce(self, event: Event) -> None:
        self.write(event, AudienceGroup.EVERYONE)

    def tell(self, seats: Iterable[int], event: Event) -> None:
        """Write an event for these seats and the leaders."""
        self.write(event, tuple(seats))

    def note(self, event: Event) -> None:
        """Write an event for the leaders alone."""
        self.write(event, ())

    def explain(self, code: str, *, by: int | None = None, target: int | None = None) -> None:
        self.note(Reason(code, by, target))

    def begin_phase(self, id: str, *, is_day: bool, ballot: str | None = None, public_ballot: bool = False) -> None:
        """Announce the next phase. Days and nights take turns, whichever comes first."""
        number = self.state.phase.number + 1
        self.announce(PhaseBegan(Phase(number, id, (number + 1) // 2, is_day, ballot, public_ballot)))

    def open_step(
        self, id: str, pace: Pace, *, thread_open: bool, ends_when_answered: bool = False, seconds: float | None = None
    ) -> None:
        step = Step(self.state.step.serial + 1, id, pace, thread_open, ends_when_answered, seconds)
        self.announce(StepOpened(step))

    def ask(self, ask: Ask) -> None:
        self.write(Asked(ask), ask.seats)

    def ask_each(self, seats: Iterable[int], id: str, *, count: int = 1, owed: bool = False) -> None:
        """Ask each of these seats for other living players."""
        for seat in seats:
            self.ask(Ask(id, (seat,), self.state.others(seat), count, owed=owed))

    def inform(self, seat: int, subject: int, fact: str, *, is_role: bool = False, centre: bool = False) -> None:
        self.tell([seat], Learned(seat, subject, fact, self.state.phase.number, is_role, centre))

    def show_roles(self, seats: Iterable[int], subjects: tuple[int, ...]) -> None:
        """Tell each of these seats the role of every subject but itself."""
        for seat in seats:
            for subject in subjects:
                if subject != seat:
                    self.inform(seat, subject, self.state.roles[subject], is_role=True)

    def open_room(self, team: str, seats: tuple[int, ...]) -> None:
        self.tell(seats, RoomOpened(team, seats))

    def publish_result(self) -> None:
        self.announce(ResultPublished(self.state.phase.number))

    def kill(self, seat: int, cause: str) -> None:
        """Announce a death, unless the seat is dead already: the first cause stands."""
        if seat not in self.state.dead:
            self.announce(Died(seat, cause, self.state.roles[seat], self.state.phase.number))

    def kill_all(self, causes: Mapping[int, str], *, if_none: str) -> None:
        """Announce deaths that happen together, or else that nobody died, with `if_none` as the reason.

        The dead are named in seat order, so that the order does not tell who killed whom.
        """
        for seat, cause in sorted(causes.items()):
            self.kill(seat, cause)
        if not causes:
            self.announce(NobodyDied(if_none))

    def end(self, side: str | None, winners: Iterable[int]) -> None:
        self.announce(GameEnded(side, tuple(sorted(winners))))
