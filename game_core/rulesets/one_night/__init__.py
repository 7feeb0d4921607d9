"""One Night, the Polish forum game: one night in which cards change hands, one day, one vote."""

from collections.abc import Sequence

from game_core.bots import herd
from game_core.log_writer import LogWriter
from game_core.records import Event
from game_core.ruleset import Ruleset, Verb
from game_core.rulesets.one_night import day, night
from game_core.rulesets.one_night.bots import simple
from game_core.rulesets.one_night.roles import ROLES, TANNER, VILLAGE, WOLVES
from game_core.setup import Setup, deck_of

SMALLEST_DECK = ("wolf", "wolf", "seer", "robber", "troublemaker", "villager")
FULL_DECK = deck_of(wolf=2, minion=1, mason=2, seer=1, robber=1, troublemaker=1, drunk=1, tanner=1, hunter=1)
# What a suggested deck adds to the smallest one, below the eight seats of the full deck: see
# benchmarks/suggested_decks.py.
ADDITIONS = {
    3: (),
    4: ("minion",),
    5: ("minion", "tanner"),
    6: ("minion", "mason", "mason"),
    7: ("minion", "tanner", "drunk", "hunter"),
}


class OneNight(Ruleset):
    id = "one-night"
    roles = ROLES
    sides = (VILLAGE, WOLVES, TANNER)
    min_seats, max_seats, default_seats = 3, 10, 8
    centre_cards = len(night.CENTRE)
    verbs = (
        Verb("inspect"),
        Verb("peek", (2,), centre=True),
        Verb("rob"),
        Verb("swap", (2,)),
        Verb("vote"),
        Verb("take", (0, 1)),
    )
    bots = {"herd": herd, "simple": simple}
    events = (night.CardsSwapped, day.Verdict)
    reasons = (*day.ROWS, *(code for _partner, code in night.NO_PARTNER.values()))

    def suggest(self, seats: int) -> tuple[str, ...]:
        if seats in ADDITIONS:
            return SMALLEST_DECK + ADDITIONS[seats]
        return FULL_DECK + deck_of(villager=seats + self.centre_cards - len(FULL_DECK))

    def won_at_deal(self, setup: Setup) -> None:
        """Even without wolves, the village must first spare everyone."""

    def begin(self, writer: LogWriter) -> None:
        night.begin(writer)

    def close(self, writer: LogWriter) -> None:
        writer.publish_result()
        if writer.state.phase.is_day:
            day.hang(writer)
            self._decide(writer)
        else:
            night.resolve(writer)
            day.begin(writer)

    def after_removal(self, writer: LogWriter) -> None:
        if not writer.state.alive:
            writer.end(None, ())

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        if not isinstance(event, night.CardsSwapped):
            return None
        second = f"centre card {event.second}" if event.centre else names[event.second]
        return f"{names[event.by]} ({event.role}) swaps {names[event.first]} and {second}."

    def _decide(self, writer: LogWriter) -> None:
        state = writer.state
        row = day.deciding_row(state)
        writer.explain(row)
        winners = [seat for side in day.ROWS[row] for seat in self.members(state, side)]
        for seat, card in state.roles.items():
            writer.note(day.Verdict(seat, card, self.side_of_role(state.setup, card), row, seat in winners))
        writer.end(self.side_of(state, winners[0]) if winners else None, winners)
