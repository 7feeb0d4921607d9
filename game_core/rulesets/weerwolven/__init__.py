"""Weerwolven, the Dutch forum game: secret ballots, and wolves who do not vote."""

from itertools import combinations

from game_core.asks import Ask
from game_core.bots import herd
from game_core.log_writer import LogWriter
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

    def begin(self, writer: LogWriter) -> None:
        state = writer.state
        pack = state.holders(*roles.PACK)
        writer.open_room(WOLVES, pack)
        writer.show_roles(pack + state.holders("traitor"), pack)
        writer.ask(Ask("ranking", pack, state.alive, len(state.alive), WOLVES, may_be_empty=True, standing=True))
        for hunter in state.holders("hunter"):
            writer.ask(Ask("shoot", (hunter,), state.others(hunter), may_be_empty=True, standing=True))
        hanging.begin(writer)

    def close(self, writer: LogWriter) -> None:
        state = writer.state
        match state.step.id:
            case "ballot":
                self._open_gap(writer)
            case "gap":
                self._publish(writer)
            case _:
                deaths.shoot(writer, state.target("shoot", state.holders("hunter")[0]))
                self._finish_round(writer)

    def _open_gap(self, writer: LogWriter) -> None:
        """Open the gap before the result. Every round has one, so that the timing never shows a tie."""
        if writer.state.phase.number == 1:
            hanging.couple_lovers(writer)
        writer.open_step("gap", Pace.GAP, thread_open=False)
        hanging.review_tie(writer)

    def _publish(self, writer: LogWriter) -> None:
        state = writer.state
        hunters = state.living("hunter")
        writer.publish_result()
        count_misses(writer)
        if state.phase.is_day:
            hanging.hang(writer)
        else:
            eating.resolve(writer)
        deaths.kill_surviving_lover(writer)
        if not any(hunter in state.dead and deaths.shoot_or_ask_hunter(writer, hunter) for hunter in hunters):
            self._finish_round(writer)

    def _finish_round(self, writer: LogWriter) -> None:
        eating.tell_seers(writer)
        self._end_chain(writer)
        if not writer.state.ended:
            (eating if writer.state.phase.is_day else hanging).begin(writer)

    def _end_chain(self, writer: LogWriter) -> None:
        deaths.promote_apprentice(writer)
        if side := roles.winning_side(writer.state):
            writer.end(side, self.members(writer.state, side))

    def after_removal(self, writer: LogWriter) -> None:
        deaths.kill_surviving_lover(writer)
        if writer.state.step.id != "shot":  # otherwise the chain ends with the shot
            self._end_chain(writer)

    def after_correction(self, writer: LogWriter) -> None:
        if writer.state.step.id == "gap":
            hanging.review_tie(writer)
