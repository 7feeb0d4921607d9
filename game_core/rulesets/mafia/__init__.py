"""Mafia, the German forum game: public votes in colour, and silent nights."""

from collections.abc import Sequence
from dataclasses import replace

from game_core.asks import Answered, Ask
from game_core.bots import herd
from game_core.log_writer import LogWriter
from game_core.records import Event
from game_core.ruleset import Option, Ruleset, Verb
from game_core.rulesets.composed import rulings, wording
from game_core.rulesets.composed.events import Ruled
from game_core.rulesets.mafia import day, night, review
from game_core.rulesets.mafia.bots import simple
from game_core.rulesets.mafia.roles import CITIZENS, MAFIA, ROLES, mafia_roles, side_ahead
from game_core.setup import Setup, deck_of
from game_core.state import State


class Mafia(Ruleset):
    id = "mafia"
    roles = ROLES
    sides = (CITIZENS, MAFIA)
    min_seats, max_seats, default_seats = 5, 40, 17
    takes_custom_roles = True
    options = (
        Option("start", "night", choices=("night", "day")),
        Option("parity", False),
        Option("review", False),
        Option("idlers", "no_vote", choices=("no_vote", "silent", "stay")),
        Option("previous_first_victim", None, names_seat=True),
    )
    verbs = (
        Verb("kill"),
        Verb("protect"),
        Verb("investigate"),
        Verb("choose"),
        Verb("vote"),
        Verb("final_vote", final_of="vote"),
        Verb("post", (0,)),
    )
    bots = {"herd": herd, "simple": simple}
    events = (night.Survived,)
    reasons = (
        "no_attack",
        "attacked",  # target
        "protected",  # by, target
        "died_before_result",  # by, target
    )

    def suggest(self, seats: int) -> tuple[str, ...]:
        mafiosi = (seats - 1) // 4
        return deck_of(mafioso=mafiosi, protector=1, investigator=1, citizen=seats - mafiosi - 2)

    def won_at_deal(self, setup: Setup) -> str | None:
        return side_ahead(setup, sum(map(setup.deck.count, mafia_roles(setup))), setup.seats)

    def completed(self, setup: Setup) -> Setup:
        """Leave out the newer options at their defaults, since the deals of older games were hashed without them."""
        unset = (("review", False), ("idlers", "no_vote"))
        return replace(setup, options=dict(option for option in setup.options.items() if option not in unset))

    def begin(self, writer: LogWriter) -> None:
        setup = writer.state.setup
        mafia = writer.state.holders(*mafia_roles(setup))
        writer.open_room(MAFIA, mafia)
        writer.show_roles(mafia, mafia)
        (day if setup.options["start"] == "day" else night).begin(writer)

    def judge(self, state: State, ask: Ask, answer: Answered) -> Answered | None:
        return day.judge_vote(state.answers.get(ask.key), answer) if ask.public else answer

    def close(self, writer: LogWriter) -> None:
        if review.open_if_due(writer):
            return
        ending, following = (day, night) if writer.state.phase.is_day else (night, day)
        writer.publish_result()
        ending.resolve(writer)
        self._check_win(writer)
        if not writer.state.ended:
            following.begin(writer)

    def after_removal(self, writer: LogWriter) -> None:
        self._check_win(writer)

    def rule(self, writer: LogWriter, kind: str, seats: tuple[int, ...], key: str) -> None:
        if not writer.state.setup.options.get("review"):
            super().rule(writer, kind, seats, key)
        rulings.rule(writer, kind, seats, key)

    def ruling_in(self, event: Event) -> tuple[str, tuple[int, ...], str] | None:
        return (event.kind, event.seats, event.key) if isinstance(event, Ruled) else None

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return f"{names[event.seat]} survives." if isinstance(event, night.Survived) else wording.describe(event, names)

    def _check_win(self, writer: LogWriter) -> None:
        state = writer.state
        side = side_ahead(state.setup, len(state.living(*mafia_roles(state.setup))), len(state.alive))
        if side or not state.alive:
            writer.end(side, self.members(state, side))
