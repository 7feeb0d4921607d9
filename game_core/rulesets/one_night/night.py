"""The one night: choices are handed in, then carried out in the order of the cards."""

from dataclasses import dataclass

from game_core.asks import Ask
from game_core.events import Reason
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.records import Event
from game_core.state import State

CENTRE = (1, 2, 3)
# The card that each role looks for, and the reason that says that no other player was dealt it.
NO_PARTNER = {"wolf": ("wolf", "lone_wolf"), "minion": ("wolf", "lone_minion"), "mason": ("mason", "lone_mason")}


@dataclass(frozen=True, slots=True)
class CardsSwapped(Event):
    name = "one_night.cards_swapped.1"
    by: int
    role: str  # the dealt card that acted: robber, troublemaker or drunk
    first: int  # a seat
    second: int  # a seat, or a centre card's number
    cards: tuple[str, str]  # what first and second held before
    centre: bool = False

    def apply(self, state: State) -> None:
        state.roles[self.first] = self.cards[1]
        if self.centre:
            state.centre[self.second - 1] = self.cards[0]
        else:
            state.roles[self.second] = self.cards[0]


def begin(writer: LogWriter) -> None:
    state = writer.state
    writer.begin_phase("night", is_day=False)
    writer.open_step("night", Pace.NIGHT, thread_open=False)
    for seer in state.living("seer"):
        writer.ask(Ask("inspect", (seer,), state.others(seer), excludes=("peek",)))
        writer.ask(Ask("peek", (seer,), CENTRE, 2, centre=True, excludes=("inspect",)))
    writer.ask_each(state.living("robber"), "rob")
    writer.ask_each(state.living("troublemaker"), "swap", count=2)


def resolve(writer: LogWriter) -> None:
    state = writer.state
    drunks = state.living("drunk")  # the dealt card acts, wherever it has gone by then
    writer.show_roles(state.living("wolf", "minion"), state.holders("wolf"))
    writer.show_roles(state.living("mason"), state.holders("mason"))
    for role, (partner, code) in NO_PARTNER.items():
        for seat in state.living(role):
            if set(state.holders(partner)) <= {seat}:
                writer.tell([seat], Reason(code, seat))
    for seer in state.living("seer"):
        _look(writer, seer)
    for robber, target in state.choices("rob").items():
        _swap(writer, robber, robber, target)
        writer.inform(robber, robber, state.roles[robber], is_role=True)
    for troublemaker, (first, second) in state.all_targets("swap").items():
        _swap(writer, troublemaker, first, second)
    for drunk in drunks:
        _swap(writer, drunk, drunk, writer.lots.pick(CENTRE, "drunk"), centre=True)


def _look(writer: LogWriter, seer: int) -> None:
    state = writer.state
    if (target := state.target("inspect", seer)) is not None:
        writer.inform(seer, target, state.roles[target], is_role=True)
    if peek := state.answers.get(("peek", seer)):
        for number in sorted(peek.targets):
            writer.inform(seer, number, state.centre[number - 1], is_role=True, centre=True)


def _swap(writer: LogWriter, by: int, first: int, second: int, *, centre: bool = False) -> None:
    state = writer.state
    cards = state.roles[first], state.centre[second - 1] if centre else state.roles[second]
    writer.note(CardsSwapped(by, state.dealt[by], first, second, cards, centre))
