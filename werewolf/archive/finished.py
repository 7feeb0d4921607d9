"""A game that is over, and so has no secrets left. Everything in this app starts from here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from forum.access import Reader, checked_id
from game_core import Entry
from game_core.events import Replaced
from werewolf.games.context import GameContext, visible_games
from werewolf.games.models import Game, Player
from werewolf.rulebook import Wording

OVER = (Game.Status.FINISHED, Game.Status.CANCELLED)


class FinishedGame(GameContext):
    @cached_property
    def occupants(self) -> list[list[Player]]:
        """For each seat, everyone who sat in it, the last one last."""
        seats: list[list[Player]] = [[] for _player in self.seated]
        for player in sorted(self.players, key=lambda each: (each.stage != Player.Stage.REPLACED, each.seated_at)):
            seats[player.seat].append(player)
        return seats

    @property
    def is_corrected(self) -> bool:
        return any(entry.correction for entry in self.view().entries)

    def with_players(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, list[Player]]]:
        """Each entry with who sat in the seats at that moment."""
        # Counted from the end, since a second deal forgets the replacements before it.
        to_come = Counter(each.event.seat for each in self.view().entries if isinstance(each.event, Replaced))

        def present() -> list[Player]:
            return [line[max(0, len(line) - 1 - to_come[seat])] for seat, line in enumerate(self.occupants)]

        sitting = present()
        for entry in entries:
            if isinstance(entry.event, Replaced):
                to_come[entry.event.seat] -= 1
                sitting = present()
            yield entry, sitting

    def words_among(self, players: Iterable[Player]) -> Wording:
        return Wording(self.game, [each.persona.name for each in players])

    def tint(self, role: str | None) -> str:
        """The class that colours a role by its side."""
        if role is None:
            return "side-unknown"
        rules = self.rules
        return f"side-{rules.sides.index(rules.side_of_role(self.view().setup, role))}"


def games_over(reader: Reader) -> QuerySet[Game]:
    return visible_games(reader).filter(status__in=OVER)


def get_finished(reader: Reader, game_id: str) -> FinishedGame:
    """Fetches a game that is over. One that still runs, was never dealt or is closed to this reader gives a 404."""
    return FinishedGame(get_object_or_404(games_over(reader).exclude(log_head=""), pk=checked_id(game_id)))
