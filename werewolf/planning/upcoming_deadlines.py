"""The deadlines that a game has ahead of it, if it lasts and nobody has to wait for a hunter."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from game_core import Game, Lots, Pace, Phase, Ruleset, Setup, deal, rules_for
from game_core.dealing import with_defaults
from game_core.events import PhaseBegan, StepOpened
from game_core.setup import OptionValue
from game_core.simulation import play_out
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.dealing.starting import start_after_deal
from werewolf.rulebook.schedules import pace_of

PHASES_AHEAD = 6
_ANY_SEED = "0" * 64


class Deadline(NamedTuple):
    phase: Phase
    at: datetime


def from_the_start(context: GameContext, now: datetime) -> list[Deadline]:
    """Lists the first deadlines of a game that is dealt at its set time, or else starts now."""
    game, schedule = context.game, context.schedule
    start = start_after_deal(schedule, max(game.deal_at, now)) if game.deal_at else now
    _first, paces = next(_phases(game.setup))
    return _deadlines(context, schedule.first_start(start, paces[0]), 0)


def after(context: GameContext, phase: Phase, pace: str, deadline: datetime) -> list[Deadline]:
    """Lists the deadlines of the phases that follow a step of this phase and pace."""
    _phase, paces = next(islice(_phases(context.game.setup), phase.number - 1, None))
    start = _end(context, pace, deadline)
    for remaining in paces[paces.index(pace) + 1 :] if pace in paces else ():
        start = _end(context, remaining, context.schedule.deadline(start, remaining))
    return _deadlines(context, start, phase.number)


def _deadlines(context: GameContext, start: datetime, done: int) -> list[Deadline]:
    deadlines = []
    for phase, paces in islice(_phases(context.game.setup), done, done + PHASES_AHEAD):
        deadlines.append(Deadline(phase, context.schedule.deadline(start, paces[0])))
        for pace in paces:
            start = _end(context, pace, context.schedule.deadline(start, pace))
    return deadlines


def _end(context: GameContext, pace: str, deadline: datetime) -> datetime:
    return clock.with_grace(deadline, pace, context.house.post_grace_seconds)


def _phases(setup: Setup) -> Iterator[tuple[Phase, list[str]]]:
    """Yields the phases with their steps' paces.

    Days and nights take turns, for ever unless the rules end the game after one of each. An election comes before
    them. Only the options decide, which are public even where the deck is not.
    """
    rules = rules_for(setup)
    # The sample has seats of its own, so it cannot take an option that names one of this game's.
    seat_options = {option.id for option in rules.options if option.names_seat}
    options = tuple(item for item in with_defaults(setup).options.items() if item[0] not in seat_options)
    opening = [each for each in _sample(rules, options) if not each[0].count]
    sample = _sample(rules, options)[len(opening) :]
    yield from opening
    for done in count() if len(sample) > 2 else range(len(sample)):
        phase, paces = sample[done % 2]
        yield replace(phase, number=len(opening) + done + 1, count=done // 2 + 1), paces


@lru_cache
def _sample(rules: Ruleset, options: tuple[tuple[str, OptionValue], ...]) -> list[tuple[Phase, list[str]]]:
    """Reads the order of phases off a game between bots, so that it cannot disagree with the rules."""
    setup = Setup(rules.id, rules.default_seats, rules.suggest(rules.default_seats), dict(options))
    phases: list[tuple[Phase, list[str]]] = []
    for record in play_out(Game(deal(setup, _ANY_SEED)), Lots(_ANY_SEED), "herd").records:
        match record.event:
            case PhaseBegan(phase):
                phases.append((phase, []))
            case StepOpened(step) if step.pace is not Pace.SHOT:
                phases[-1][1].append(pace_of(step))
    return phases
