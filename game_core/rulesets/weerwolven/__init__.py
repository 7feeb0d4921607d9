"""Weerwolven, the Dutch forum game: secret ballots, and wolves who do not vote."""

from itertools import combinations

from game_core.asks import Ask
from game_core.bots import herd
from game_core.narrator import Narrator
from game_core.phases import Pace
from game_core.ruleset import Ruleset, Verb
from game_core.rulesets.weerwolven import deaths, eating, hanging, roles
from game_core.rulesets.weerwolven.bots import simple
from game_core.rulesets.weerwolven.misses import count_misses
from game_core.rulesets.weerwolven.roles import LOVERS, VILLAGE, WOLVES
from game_core.setup import Setup, deck_of
from game_core.state import State

# The head count from which each role joins the suggested deck, and each wolf: see benchmarks/suggested_decks.py.
JOINS_AT = {"seer": 6, "hunter": 8, "wizard": 10, "witch": 14, "apprentice": 16, "traitor": 18}
WOLF_JOINS_AT = (6, 6, 9, 15, 27, 33)


class Weerwolven(Ruleset):
    id = "weerwolven"
    roles = roles.ROLES
    sides = (VILLAGE, WOLVES, LOVERS)
    min_seats, max_seats, default_seats = 6, 40, 22
    verbs = (
        Verb("hang"),
        Verb("couple", (2,)),
        Verb("break_tie", raised=True),
        Verb("bewitch"),
        Verb("protect"),
        Verb("inspect"),
        Verb("eat"),
        Verb("shoot", raised=True),
    )
    settled_at_deadline = ("couple",)
    bots = {"herd": herd, "simple": simple}
    reasons = (
        "coupled",  # by and target are the two lovers; cupid is told this one too
        "coupled_by_lot",  # likewise
        "tie_broken_by_pack",  # by, target
        "tie_broken_by_ranking",  # by, target
        "tie_broken_by_lot",  # target
        "bewitched",  # by, target
        "no_attack",
        "attacked",  # target
        "protected",  # by, target
        "protection_bewitched",  # by, target
        "wolfsbane_escaped",  # target
        "wolfsbane_bewitched",  # target
        "wolfsbane_spent",  # target
        "died_before_result",  # by, target
        "shot_by_order",  # by, target
    )

    def suggest(self, seats: int) -> tuple[str, ...]:
        special = [role for role, least in JOINS_AT.items() if seats >= least]
        wolves = sum(seats >= least for least in WOLF_JOINS_AT)
        return (*deck_of(wolf=wolves), *special, *deck_of(villager=seats - wolves - len(special)))

    def won_at_deal(self, setup: Setup) -> str | None:
        return roles.side_ahead(list(setup.deck))

    def warnings(self, setup: Setup) -> list[str]:
        if "cupid" not in setup.deck:
            return []
        others = [role for role in setup.deck if role != "cupid"]
        for pair in set(combinations(others, 2)):
            rest = others.copy()
            for role in pair:
                rest.remove(role)
            if roles.side_ahead(rest):
                return ["couple_could_win_at_once"]
        return []

    def side_of(self, state: State, seat: int) -> str | None:
        return roles.side_of(state, seat)

    def begin(self, narrator: Narrator) -> None:
        state = narrator.state
        pack = state.holders("wolf")
        narrator.open_room(WOLVES, pack)
        narrator.show_roles(pack + state.holders("traitor"), pack)
        narrator.ask(Ask("ranking", pack, state.alive, len(state.alive), WOLVES, may_be_empty=True, standing=True))
        for hunter in state.holders("hunter"):
            narrator.ask(Ask("shoot", (hunter,), state.others(hunter), may_be_empty=True, standing=True))
        hanging.begin(narrator)

    def close(self, narrator: Narrator) -> None:
        state = narrator.state
        match state.step.id:
            case "ballot":
                self._open_gap(narrator)
            case "gap":
                self._publish(narrator)
            case _:
                deaths.shoot(narrator, state.target("shoot", state.holders("hunter")[0]))
                self._finish_round(narrator)

    def _open_gap(self, narrator: Narrator) -> None:
        """Every round has its gap, so that the timing never shows a tie."""
        if narrator.state.phase.number == 1:
            hanging.couple_lovers(narrator)
        narrator.open_step("gap", Pace.GAP, thread_open=False)
        hanging.review_tie(narrator)

    def _publish(self, narrator: Narrator) -> None:
        state = narrator.state
        hunters = state.living("hunter")
        narrator.publish_result()
        count_misses(narrator)
        if state.phase.is_day:
            hanging.hang(narrator)
        else:
            eating.eat(narrator)
        deaths.grieve(narrator)
        if not any(hunter in state.dead and deaths.arm_hunter(narrator, hunter) for hunter in hunters):
            self._finish_round(narrator)

    def _finish_round(self, narrator: Narrator) -> None:
        eating.tell_seers(narrator)
        self._end_chain(narrator)
        if not narrator.state.ended:
            (eating if narrator.state.phase.is_day else hanging).begin(narrator)

    def _end_chain(self, narrator: Narrator) -> None:
        deaths.promote_apprentice(narrator)
        if side := roles.winning_side(narrator.state):
            narrator.end(side, self.members(narrator.state, side))

    def after_removal(self, narrator: Narrator) -> None:
        deaths.grieve(narrator)
        if narrator.state.step.id != "shot":  # otherwise the chain ends with the shot
            self._end_chain(narrator)

    def after_correction(self, narrator: Narrator) -> None:
        if narrator.state.step.id == "gap":
            hanging.review_tie(narrator)
