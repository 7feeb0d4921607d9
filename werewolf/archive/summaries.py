"""Summarises each finished game once, in the background, for the archive and the profiles."""

from collections import Counter
from typing import NamedTuple

from django.db.models import F

from game_core.asks import Asked
from game_core.events import Died, Missed, MissStruck, StepClosed
from werewolf.archive.finished import FinishedGame
from werewolf.archive.models import Summary
from werewolf.games.models import Game, Player

GAMES_AT_ONCE = 100


class PlayerResult(NamedTuple):
    """How one person did in one game."""

    role: str
    won: bool
    rounds: int  # The phases in which he owed something.
    missed: int


def keep_summaries() -> None:
    games = Game.objects.filter(status=Game.Status.FINISHED, is_practice=False)
    for game in games.exclude(summary__log_head=F("log_head")).order_by("-ended_at")[:GAMES_AT_ONCE]:
        Summary.objects.bulk_create(
            [_summarise(game)],
            update_conflicts=True,
            unique_fields=["game"],
            update_fields=["log_head", "winning_side", "is_corrected", "players"],
        )


def summary_of(game: Game) -> Summary:
    """Returns the summary that was fetched with a game. In the minute before one is kept, the log is read instead."""
    kept: Summary | None = getattr(game, "summary", None)
    return kept if kept and kept.log_head == game.log_head else _summarise(game)


def _summarise(game: Game) -> Summary:
    context = FinishedGame(game)
    return Summary(
        game_id=game.pk,
        log_head=game.log_head,
        winning_side=context.view().winning_side or "",
        is_corrected=context.is_corrected,
        players=_results(context),
    )


def _results(context: FinishedGame) -> dict[str, PlayerResult]:
    """Works out each player's result.

    A round counts for whoever sat in the seat when it closed, and the win for whoever sat there at the end.
    Someone who gave up a seat before the game began has no result: the seat may have been dealt anew since.
    """
    final = context.view()
    owed: set[tuple[int, int]] = set()  # Seat and phase, here and below.
    missed: set[tuple[int, int]] = set()
    player_in: dict[tuple[int, int], str] = {}
    took_part: set[str] = set()
    for entry, players in context.with_players(final.entries):
        took_part.update(player.pk for player in players)
        match None if entry.retracted else entry.event:
            case Asked(ask) if ask.owed:
                owed |= {(seat, entry.phase) for seat in ask.seats}
            case Missed(seat, phase):
                missed.add((seat, phase))
            case Died(seat, cause, _role, phase) if context.rulebook.causes[cause].is_miss:
                missed.add((seat, phase))
            case MissStruck(seat, phase):
                missed.discard((seat, phase))
            case StepClosed():
                for player in players:
                    player_in.setdefault((player.seat, entry.phase), player.pk)
    rounds = Counter(player_in.get(each) for each in owed | missed)
    misses = Counter(player_in.get(each) for each in missed)
    return {
        player.pk: PlayerResult(
            role=final.roles[player.seat],
            won=player.seat in (final.winners or ()) and player.stage != Player.Stage.REPLACED,
            rounds=rounds[player.pk],
            missed=misses[player.pk],
        )
        for player in context.players
        if player.pk in took_part
    }
