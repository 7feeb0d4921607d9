"""What records would do, in a leader's words, before any of them is stored."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

import game_core
from game_core import LEADER, PUBLIC, CardsSwapped, Record
from game_core.events import PhaseBegan, Reason
from game_core.rulesets.composed.day import lot_breaks_ties
from game_core.rulesets.composed.events import BallotsCounted, MayorNamed, Used
from werewolf.games.context import GameContext
from werewolf.games.results.delivered_texts import as_plain_text, leaders_texts
from werewolf.rulebook.stories import Outcome, outcome_of


class ForecastLine(NamedTuple):
    text: str
    readers: str = ""  # Who is told, where that is not plain from the text.


def lines_of(context: GameContext, records: Sequence[Record]) -> list[ForecastLine]:
    """Describes records to a leader, up to the first lot.

    A leader who knew how it would fall could choose whether to let it.
    """
    words, certain = context.words, list(takewhile(lambda record: not _is_drawn(context, record), records))
    lines = [
        ForecastLine(
            " ".join([text, *map(as_plain_text, leaders_texts(context, record.event))]), _readers(context, record)
        )
        for record in certain
        if record.is_for(LEADER) and not isinstance(record.event, PhaseBegan) and (text := words.sentence(record.event))
    ]
    if len(certain) < len(records):
        lines.append(
            ForecastLine(_lot(context, records[len(certain)]) + " " + _("What happens next depends on that draw."))
        )
    return lines


def if_it_closed_now(context: GameContext) -> list[ForecastLine]:
    return lines_of(context, game_core.preview(context.log))


def coming_outcome(context: GameContext) -> Outcome | None:
    """What the next story will be about, as things stand; but not about whom, if a lot has a say."""
    records = game_core.preview(context.log)
    outcome = outcome_of(context.rulebook, (record.event for record in records if record.is_for(PUBLIC)))
    return Outcome(outcome.key) if outcome and any(_is_drawn(context, each) for each in records) else outcome


def _is_drawn(context: GameContext, record: Record) -> bool:
    event = record.event
    if isinstance(event, CardsSwapped):
        return event.centre
    if isinstance(event, MayorNamed | Used):
        return event.by_lot
    if isinstance(event, BallotsCounted):
        is_tied = len(event.totals) > 1 and event.totals[0][1] == event.totals[1][1]
        return is_tied and lot_breaks_ties(context.view())
    return isinstance(event, Reason) and event.code in context.rulebook.drawn_reasons


def _lot(context: GameContext, record: Record) -> str:
    if isinstance(event := record.event, Reason):
        return context.rulebook.reasons[event.code].format(by="[?]", target="[?]")
    if not isinstance(event, CardsSwapped):
        return _("It would be decided at random.")
    return _("A card is swapped with a random one from the centre.")


def _readers(context: GameContext, record: Record) -> str:
    if not isinstance(record.audience, tuple):
        return _("everyone")
    return context.words.names(record.audience) if record.audience else _("leaders only")
