"""What records would do, in a leader's words, before any of them is stored."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

import game_core
from game_core import LEADER, PUBLIC, CardsSwapped, Record
from game_core.events import PhaseBegan, Reason
from werewolf.games.village import Village
from werewolf.rulebook.stories import Outcome, outcome_of


class Line(NamedTuple):
    text: str
    readers: str = ""  # Who is told, where that is not plain from the text.


def lines_of(village: Village, records: Sequence[Record]) -> list[Line]:
    """Up to the first lot: a leader who knew how it would fall could choose whether to let it."""
    words, certain = village.words, list(takewhile(lambda record: not _is_drawn(record), records))
    lines = [
        Line(text, _readers(village, record))
        for record in certain
        if record.is_for(LEADER) and not isinstance(record.event, PhaseBegan) and (text := words.sentence(record.event))
    ]
    if len(certain) < len(records):
        lines.append(Line(_lot(village, records[len(certain)]) + " " + _("What follows is known once it is drawn.")))
    return lines


def if_it_closed_now(village: Village) -> list[Line]:
    return lines_of(village, game_core.preview(village.log))


def coming_outcome(village: Village) -> Outcome | None:
    """What the next story will be about, as things stand; but not about whom, if a lot has a say."""
    records = game_core.preview(village.log)
    outcome = outcome_of(record.event for record in records if record.is_for(PUBLIC))
    return Outcome(outcome.key) if outcome and any(map(_is_drawn, records)) else outcome


def _is_drawn(record: Record) -> bool:
    event = record.event
    if isinstance(event, CardsSwapped):
        return event.centre
    return isinstance(event, Reason) and event.code.endswith("_by_lot")


def _lot(village: Village, record: Record) -> str:
    if isinstance(event := record.event, Reason):
        return village.rulebook.reasons[event.code].format(by="[?]", target="[?]")
    return _("A card is swapped with one from the centre, by lot.")


def _readers(village: Village, record: Record) -> str:
    if not isinstance(record.audience, tuple):
        return _("everyone")
    return village.words.names(record.audience) if record.audience else _("leaders only")
