"""The one night: choices are handed in, then carried out in the order of the cards."""

from dataclasses import dataclass

from game_core.asks import Ask
from game_core.narrator import Narrator
from game_core.phases import Pace
from game_core.records import Event
from game_core.state import State

CENTRE = (1, 2, 3)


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


def begin(narrator: Narrator) -> None:
    state = narrator.state
    narrator.begin_phase("night", is_day=False)
    narrator.open_step("night", Pace.NIGHT, thread_open=False)
    for seer in state.living("seer"):
        narrator.ask(Ask("inspect", (seer,), state.others(seer), excludes=("peek",)))
        narrator.ask(Ask("peek", (seer,), CENTRE, 2, centre=True, excludes=("inspect",)))
    narrator.ask_each(state.living("robber"), "rob")
    narrator.ask_each(state.living("troublemaker"), "swap", count=2)


def resolve(narrator: Narrator) -> None:
    state = narrator.state
    drunks = state.living("drunk")  # the dealt card acts, wherever it has gone by then
    narrator.show_roles(state.living("wolf", "minion"), state.holders("wolf"))
    narrator.show_roles(state.living("mason"), state.holders("mason"))
    for seer in state.living("seer"):
        _look(narrator, seer)
    for robber, target in state.choices("rob").items():
        _swap(narrator, robber, robber, target)
        narrator.inform(robber, robber, state.roles[robber], is_role=True)
    for troublemaker in state.choices("swap"):
        first, second = state.answers["swap", troublemaker].targets
        _swap(narrator, troublemaker, first, second)
    for drunk in drunks:
        _swap(narrator, drunk, drunk, narrator.lots.pick(CENTRE, "drunk"), centre=True)


def _look(narrator: Narrator, seer: int) -> None:
    state = narrator.state
    if (target := state.target("inspect", seer)) is not None:
        narrator.inform(seer, target, state.roles[target], is_role=True)
    if peek := state.answers.get(("peek", seer)):
        for number in sorted(peek.targets):
            narrator.inform(seer, number, state.centre[number - 1], is_role=True, centre=True)


def _swap(narrator: Narrator, by: int, first: int, second: int, *, centre: bool = False) -> None:
    state = narrator.state
    cards = state.roles[first], state.centre[second - 1] if centre else state.roles[second]
    narrator.note(CardsSwapped(by, state.dealt[by], first, second, cards, centre))
