"""A finished game as a script and as a table of votes."""

import io
from collections.abc import Iterator
from typing import Any

from defusedcsv import csv
from django.utils.text import slugify
from django.utils.translation import gettext as _

import game_core
from forum.markup import fold
from game_core import Answered
from game_core.events import PhaseBegan, VotesCounted
from game_core.rulesets.composed.events import BallotsCounted
from werewolf.archive.finished import FinishedGame


def file_name(context: FinishedGame, extension: str) -> str:
    stem = slugify(fold(context.game.title))[:60] or "game"
    return f"{stem}{'-corrected' * context.is_corrected}.{extension}"


def script_of(context: FinishedGame) -> dict[str, Any]:
    names: list[str] = []
    for name in context.names:
        # A name that someone gave up can since have been taken by another, or by a bot.
        while name in names:
            name += "*"
        names.append(name)
    return game_core.export(context.log, names)


def votes_as_csv(context: FinishedGame) -> str:
    text = io.StringIO()
    text.write("\N{ZERO WIDTH NO-BREAK SPACE}")  # Without this mark Excel misreads every accent.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(
        [
            _("Phase"),
            _("Time (UTC)"),
            _("Voter"),
            _("Voter's role"),
            _("Vote for"),
            _("Target's role"),
            _("Counted"),
            _("Entered by a leader"),
            _("Game corrected by a leader"),
        ]
    )
    writer.writerows(_ballots(context))
    return text.getvalue()


def _ballots(context: FinishedGame) -> Iterator[list[str]]:
    """Every ballot in the order in which it came, also one that was changed, voided or taken back."""
    final, corrected = context.view(), _yes_or_no(context.is_corrected)
    times, counted = dict(context.game.log.values_list("position", "at")), _counted(context)
    then = game_core.View(viewer=game_core.LEADER)
    for entry, players in context.with_players(final.entries):
        then.catch_up(context.log, entry.position, entry.position + 1)
        ballot = entry.event
        if isinstance(ballot, Answered) and ballot.ask == then.phase.ballot:
            words = context.words_among(players)
            yield [
                words.phase(then.phase),
                f"{times[entry.position]:%Y-%m-%d %H:%M:%S}",
                words.name(ballot.seat),
                words.role(then.roles[ballot.seat]),
                words.targets(ballot),
                ", ".join(words.role(then.roles[target]) for target in ballot.targets),
                _yes_or_no(entry.position in counted),
                _yes_or_no(ballot.by_leader),
                corrected,
            ]


def _counted(context: FinishedGame) -> set[int]:
    """The positions of the ballots that stood at a count that still stands."""
    counted: set[int] = set()
    latest: dict[int, int] = {}
    then = game_core.View(viewer=game_core.LEADER)
    for entry in context.view().entries:
        then.catch_up(context.log, entry.position, entry.position + 1)
        match None if entry.retracted else entry.event:
            case PhaseBegan():
                latest = {}
            case Answered(ask, seat) if ask == then.phase.ballot:
                latest[seat] = entry.position
            case VotesCounted(votes):
                counted |= {latest[voter] for voter, _target in votes if voter in latest}
            case BallotsCounted():  # It names no voters if the ballot is secret.
                counted |= {position for seat, position in latest.items() if (then.phase.ballot, seat) in then.answers}
    return counted


def _yes_or_no(holds: bool) -> str:
    return _("yes") if holds else _("no")
