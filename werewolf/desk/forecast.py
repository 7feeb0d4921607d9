"""What records would do, in a leader's words, before any of them is stored."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

import game_core
from game_core import LEADER, PUBLIC, Record
from game_core.events import PhaseBegan
from werewolf.games.village import Village
from werewolf.rulebook.stories import Outcome, outcome_of


class Line(NamedTuple):
    text: str
    readers: str = ""  # Who is told, where that is not plain from the text.


def lines_of(village: Village, records: Iterable[Record]) -> list[Line]:
    words = village.words
    return [
        Line(text, _readers(village, record))
        for record in records
        if record.is_for(LEADER) and not isinstance(record.event, PhaseBegan) and (text := words.sentence(record.event))
    ]


def if_it_closed_now(village: Village) -> list[Line]:
    return lines_of(village, game_core.preview(village.log))


def coming_outcome(village: Village) -> Outcome | None:
    """What the next story will be about, as things stand."""
    return outcome_of(record.event for record in game_core.preview(village.log) if record.is_for(PUBLIC))


def _readers(village: Village, record: Record) -> str:
    if not isinstance(record.audience, tuple):
        return _("everyone")
    return village.words.names(record.audience) if record.audience else _("leaders only")
