"""Works out what one viewer may know, for a page, a mail, a socket or a bot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game_core.asks import Answered, Ask
from game_core.events import Learned
from game_core.log import GameLog
from game_core.records import PUBLIC, AudienceGroup, SeatlessViewer, Viewer
from game_core.state import State


@dataclass
class View(State):
    """The state as folded from the records that its viewer may see, and from nothing else."""

    viewer: Viewer = PUBLIC

    def catch_up(self, game: GameLog, start: int = 0, stop: int | None = None) -> None:
        """Fold in this viewer's records of a stretch of the log."""
        viewer, entries, everyone = self.viewer, game.state.entries, AudienceGroup.EVERYONE
        for position, record in enumerate(game.records[start:stop], start):
            if record.audience is everyone or record.is_for(viewer):
                entry = entries[position]
                record.event.apply(self)
                # Whether it was taken back is for a later record to say, which may lie past `stop`.
                self.entries.append(replace(entry, retracted=False) if entry.retracted else entry)

    @property
    def seat(self) -> int | None:
        return None if isinstance(self.viewer, SeatlessViewer) else self.viewer

    @property
    def role(self) -> str | None:
        return None if self.seat is None else self.roles[self.seat]

    @property
    def dealt_role(self) -> str | None:
        return None if self.seat is None else self.dealt[self.seat]

    @property
    def known_roles(self) -> dict[int, str]:
        """Each role as this viewer last saw it."""
        return dict(sorted((self.seen | self.roles).items()))

    @property
    def learned(self) -> list[Learned]:
        """What this seat was told in private; `facts` has every seat's, as far as the viewer knows them."""
        return [fact for fact in self.facts if fact.seat == self.seat]

    @property
    def asks(self) -> list[Ask]:
        """The open questions: a seat's own, or all of them for a leader."""
        return self._own(self.asked.values())

    @property
    def late_asks(self) -> list[Ask]:
        """The questions whose deadline has passed while their result is still to come."""
        return self._own(self.overdue.values())

    @property
    def orders(self) -> list[Ask]:
        """The standing orders that can be left, each with the one that stands."""
        return self._own(self.offered.values())

    def _own(self, asks: Iterable[Ask]) -> list[Ask]:
        seat = self.seat
        current = [self.as_it_stands(ask) for ask in asks]
        if seat is None:
            return [ask for ask in current if ask.seats]
        return [
            replace(ask, targets=tuple(target for target in ask.targets if target != seat))
            if seat in ask.targets and not (ask.may_name_self or ask.centre)
            else ask
            for ask in current
            if seat in ask.seats
        ]

    @property
    def rooms(self) -> dict[str, tuple[int, ...]]:
        """The team rooms open to this viewer, each with its living members; at the end, all with all."""
        if self.ended:
            return dict(self.teams)
        rooms = {team: tuple(seat for seat in seats if seat not in self.dead) for team, seats in self.teams.items()}
        return {team: seats for team, seats in rooms.items() if self.seat is None or self.seat in seats}

    @property
    def votes(self) -> list[Answered]:
        """This phase's standing ballots, as far as the viewer may see them, by voter."""
        ballots = [answer for answer in self.answers.values() if answer.ask == self.phase.ballot and answer.targets]
        return sorted(ballots, key=lambda ballot: ballot.seat)

    @property
    def tally(self) -> dict[int, list[Answered]]:
        """The same ballots by target, the most votes first."""
        tally: dict[int, list[Answered]] = {}
        for ballot in self.votes:
            tally.setdefault(ballot.targets[0], []).append(ballot)
        return dict(sorted(tally.items(), key=lambda item: (-len(item[1]), item[0])))

    @property
    def owes_post(self) -> tuple[int, ...]:
        return tuple(seat for seat in self._public_voters() if seat not in self.posted)

    @property
    def owes_vote(self) -> tuple[int, ...]:
        done = {owner for ask, owner in self.answers.keys() | self.excused if ask == self.phase.ballot}
        return tuple(seat for seat in self._public_voters() if seat not in done)

    def _public_voters(self) -> tuple[int, ...]:
        return self.alive if self.phase.public_ballot and not self.ended else ()

    @property
    def winners(self) -> tuple[int, ...] | None:
        return self.ending.winners if self.ending else None

    @property
    def winning_side(self) -> str | None:
        return self.ending.side if self.ending else None


def view(game: GameLog, viewer: Viewer) -> View:
    """The game for a seat, `PUBLIC` or `LEADER`. Once it has ended, everyone sees everything."""
    if game.state.ended:
        return View(**vars(game.state.copy()), viewer=viewer)
    return view_as_seen(game, viewer)


def view_as_seen(game: GameLog, viewer: Viewer, *, until: int | None = None) -> View:
    """The game as this viewer saw it while it ran, from the first `until` records of the log."""
    seen = View(viewer=viewer)
    seen.catch_up(game, stop=until)
    return seen
