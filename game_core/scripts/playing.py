"""Playing a script to its result."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game_core import corrections
from game_core.carrying import carry_over
from game_core.dealing import deal
from game_core.log import GameLog
from game_core.move_writer import MoveWriter
from game_core.records import Record
from game_core.refusals import Refusal, Why
from game_core.rulings import rule
from game_core.scripts.script import Action, Move, Script
from game_core.views import view_as_seen


@dataclass(frozen=True, order=True)
class Refused:
    phase: int
    move: int
    player: str | None  # None for a leader's correction that names nobody
    ask: str
    why: str


class ScriptRun:
    """Plays a script, and holds the resulting game and the refused moves."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.refused: list[Refused] = []
        self._writer = MoveWriter(GameLog(deal(script.setup, script.seed, fixed=dict(enumerate(script.cards)))))
        self.rules = self._writer.rules
        self._waiting: dict[int, Move] = {}
        self._raised: set[str] = set()  # the asks that this phase has put to anyone
        self._number = 0
        for moves in script.phases:
            if not self.game.state.ended:
                self._number += 1
                self._play_phase(moves)
        self.refused.sort()

    @property
    def game(self) -> GameLog:
        return self._writer.game

    def _play_phase(self, moves: tuple[Move | Action, ...]) -> None:
        state = self.game.state
        phase = state.phase.number
        for index, move in enumerate(moves):
            if isinstance(move, Action):
                self._act(index, move)
                phase = min(phase, state.phase.number)  # a retraction goes back
            elif not state.ended:
                self._waiting[index] = move
            self._play_what_is_asked(phase)
        while state.phase.number == phase and not state.ended:
            self._writer.close_step()
            self._play_what_is_asked(phase)
        for index, move in self._waiting.items():
            if not move.verb.raised or (move.verb.by_sender and move.verb.id in self._raised):
                self._refuse(index, move.seat, move.verb.id, Why.NOT_ASKED)
        self._waiting, self._raised = {}, set()

    def _play_what_is_asked(self, phase: int) -> None:
        """Play the waiting moves whose question the open step asks, of anyone."""
        writer, state = self._writer, self.game.state
        if state.phase.number != phase:
            return
        asked = {"post", *(ask for ask, _ in state.asked)}
        self._raised |= asked
        for index, move in list(self._waiting.items()):
            ask = move.verb.final_of or move.verb.id
            too_early = move.verb.by_sender and (ask, move.seat) not in state.asked
            if too_early or self.rules.takes_back.get(ask, ask) not in asked:
                continue
            del self._waiting[index]
            try:
                if ask == "post":
                    writer.post(move.seat)
                else:
                    targets = self.rules.script_targets(state, ask, move.targets)
                    writer.answer(move.seat, ask, targets, final=move.verb.final_of is not None)
            except Refusal as refusal:
                self._refuse(index, move.seat, move.verb.id, refusal.code)
        if not {ask for ask, _ in state.asked} <= asked:  # an answer has raised a new question
            self._play_what_is_asked(phase)

    def _act(self, index: int, action: Action) -> None:
        writer, game = self._writer, self.game
        seat, ask, targets = action.seat, action.ask, action.targets
        moves: dict[str, Callable[[], list[Record] | None]] = {
            "answer": lambda: writer.answer(seat, ask, targets),
            "order": lambda: writer.leave_order(seat, ask, targets),
            "close": writer.close_step,
            "enter": lambda: corrections.enter_answer(game, seat, ask, targets, final=action.final),
            "void": lambda: corrections.void_answer(game, seat, ask),
            "remove": lambda: corrections.remove(game, seat),
            "replace": lambda: corrections.replace(game, seat),
            "strike_miss": lambda: corrections.strike_miss(game, seat, action.phase),
            "rule": lambda: rule(game, action.kind, targets, action.key),
            "retract": lambda: corrections.retract(game),
            "reopen": lambda: corrections.reopen(game),
            "carry_over": lambda: carry_over(game),
            "end": lambda: corrections.end(game, action.side),
            "cancel": lambda: corrections.cancel(game),
        }
        try:
            for record in moves[action.do]() or ():
                game.append(record)
        except Refusal as refusal:
            named = action.do not in ("close", "rule", "retract", "reopen", "end", "cancel")
            self._refuse(index, seat if named else None, action.do, refusal.code)

    def _refuse(self, index: int, seat: int | None, ask: str, why: str) -> None:
        self.refused.append(Refused(self._number, index, None if seat is None else self.script.names[seat], ask, why))

    def result(self) -> dict[str, Any]:
        refused = [[each.phase, each.player, each.ask] for each in self.refused]
        state, names = self.game.state, self.script.names
        return {**outcome(self.game, names), "refused": refused, **self.rules.script_result(state, names)}


def outcome(game: GameLog, names: tuple[str, ...]) -> dict[str, Any]:
    state = game.state
    learned = {name: view_as_seen(game, seat).learned for seat, name in enumerate(names)}
    return {
        "winners": [names[seat] for seat in state.ending.winners] if state.ending else None,
        "deaths": [[names[death.seat], death.cause] for death in state.deaths],
        "roles": {names[seat]: role for seat, role in state.roles.items()},
        "learned": {
            name: [[fact.subject if fact.centre else names[fact.subject], fact.fact] for fact in facts]
            for name, facts in learned.items()
            if facts
        },
        "misses": {names[seat]: len(phases) for seat, phases in sorted(state.misses.items())},
    }
