"""Turns a finished game's log into a script."""

from collections.abc import Sequence
from typing import Any

from game_core.asks import Answered, AnswerVoided, OrderLeft, Posted
from game_core.carrying import AnswerLapsed
from game_core.events import (
    REMOVED,
    CentreDealt,
    Died,
    GameEnded,
    MissStruck,
    PhaseBegan,
    Reopened,
    Replaced,
    Retracted,
    StepClosed,
)
from game_core.log import GameLog
from game_core.records import Record
from game_core.rulesets import rules_for

Line = list[Any] | dict[str, Any]
CLOSE = {"do": "close"}


def export(game: GameLog, names: Sequence[str]) -> dict[str, Any]:
    """A script that `play` takes to the same result. It holds every secret, and the names must all differ."""
    state, setup = game.state, game.state.setup
    options = dict(setup.options)
    for option in rules_for(setup).options:
        if option.names_seat and isinstance(seat := options.get(option.id), int):
            options[option.id] = names[seat]
    extras = {
        "corrected": any(record.correction for record in game.records),
        "options": options,
        "custom_roles": setup.to_json()["custom_roles"],
        "possible_roles": list(setup.possible_roles),
        "seated_by_hand": [names[seat] for seat, _ in setup.seated],
        "centre": [card for dealt in state.events(CentreDealt) for card in dealt.cards],
    }
    return {
        "ruleset": setup.ruleset,
        "seed": state.seed,
        **{key: value for key, value in extras.items() if value},
        "players": {names[seat]: role for seat, role in state.dealt.items()},
        "phases": [_without_needless_closes(lines) for lines in ScriptWriter(game, names).phases()],
    }


def _without_needless_closes(lines: list[Line]) -> list[Line]:
    """Drop the closes that a script makes by itself: those after the phase's last action."""
    last_action = max((i for i, line in enumerate(lines) if isinstance(line, dict) and line != CLOSE), default=-1)
    return [line for i, line in enumerate(lines) if line != CLOSE or i < last_action]


class ScriptWriter:
    def __init__(self, game: GameLog, names: Sequence[str]) -> None:
        self.game, self.names = game, names
        self.rules = rules_for(game.state.setup)
        self.verbs = self.rules.verbs
        self.removed: set[int] = set()

    def phases(self) -> list[list[Line]]:
        phases: list[list[Line]] = []
        for record in self.game.records:
            if isinstance(record.event, PhaseBegan):
                phases.append([])
            elif line := self._line(record):
                phases[-1].append(line)
        return phases

    def _line(self, record: Record) -> Line | None:
        """Return the line for what was sent or decided, and None for what the rules made of it."""
        match record.event:
            case Answered() as answer:
                return self._answer(answer)
            case Posted(seat):
                return [self.names[seat], "post"]
            case OrderLeft(order):
                return self._action("order", order.seat, ask=order.ask, targets=self._targets(order))
            case StepClosed() if type(record.event) is StepClosed:  # a subclass follows from an answer
                return dict(CLOSE)
            case AnswerVoided(answer, None):
                # A team's answer outlives its sender, so name someone who was told that it is void.
                seat = record.audience[0] if isinstance(record.audience, tuple) else answer.seat
                return self._action("void", seat, ask=answer.ask)
            case Died(seat, cause) if cause == REMOVED and seat not in self.removed:
                self.removed.add(seat)  # a retraction removes him again by itself
                return self._action("remove", seat)
            case Replaced(seat):
                return self._action("replace", seat)
            case MissStruck(seat, phase):
                return self._action("strike_miss", seat, phase=phase)
            case AnswerLapsed():
                return {"do": "carry_over"}
            case Reopened():
                return {"do": "reopen"}
            case Retracted():
                return {"do": "retract"}
            case GameEnded(side, by_leader=True, cancelled=cancelled):
                return {"do": "cancel"} if cancelled else {"do": "end", "side": side}
        if ruling := self.rules.ruling_in(record.event):
            kind, seats, key = ruling
            return {"do": "rule", "kind": kind, "targets": [self.names[seat] for seat in seats], "key": key}
        return None

    def _answer(self, answer: Answered) -> Line:
        targets = self._targets(answer)
        if answer.by_leader:
            return self._action("enter", answer.seat, ask=answer.ask, targets=targets, final=answer.final)
        for verb in self.verbs:
            if (verb.final_of if answer.final else verb.id) == answer.ask and (targets or verb.counts == (0,)):
                return [self.names[answer.seat], verb.id, *targets]
        return self._action("answer", answer.seat, ask=answer.ask, targets=targets)

    def _targets(self, answer: Answered) -> list[int] | list[str]:
        if any(verb.id == answer.ask and verb.centre for verb in self.verbs):
            return list(answer.targets)
        return [self.names[target] for target in answer.targets]

    def _action(self, do: str, seat: int, **details: object) -> Line:
        return {"do": do, "player": self.names[seat], **details}
