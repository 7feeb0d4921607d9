"""All that follows from new records, in the transaction that stores them: times, stories, rooms and cards."""

from collections.abc import Sequence

from django.utils import timezone

import game_core
from forum.models import Persona
from game_core import RULESETS, Record
from moderation import cards
from werewolf.games import clock, misses, narration, rooms, telling
from werewolf.games.models import Game, Player
from werewolf.games.village import Village


def close_step(village: Village) -> None:
    """Closes a locked game's current step by the rules."""
    advance(village, game_core.close_step(village.log))


def close_if_answered(village: Village) -> None:
    if game_core.is_answered(village.log):
        close_step(village)


def advance(village: Village, records: Sequence[Record], *, leader: Persona | None = None, reason: str = "") -> None:
    """Stores records of a locked game and tells everyone his part. A correction names its leader and his reason."""
    game, since, before = village.game, len(village.log.records), village.view()
    start, cutoff = clock.next_start(village), clock.answer_cutoff(village)
    village.append(records, leader=leader, reason=reason)
    after = village.view()
    if after.ended and not before.ended:
        finish(village, cancelled=bool(after.ending and after.ending.cancelled))
    elif after.step.serial != before.step.serial:
        game.previous_cutoff = min(cutoff or start, start)
        if before.step.thread_open:
            _end_farewells(village)
        clock.start_step(village, start)
    narration.narrate(village, since, reason=reason)
    rooms.follow_seats(village)
    telling.tell_secrets(village, since, reason=reason)
    misses.settle_cards(village, since)
    if after.ended:
        cards.unseal(game.pk)  # Again, for the cards that the last round has just brought.


def finish(village: Village, *, cancelled: bool) -> None:
    """Stops a locked game's clock for good. One that was never dealt has no log, and needs only this."""
    game = village.game
    game.status = Game.Status.CANCELLED if cancelled else Game.Status.FINISHED
    game.ended_at, game.deadline, game.night_ban_until = timezone.now(), None, None
    clock.stop_clock(village, Game.Clock.TICKING, until=None)
    if game.series and not cancelled and any(option.names_seat for option in RULESETS[game.ruleset].options):
        victim = game_core.first_victim(village.view())
        game.series.first_victim = None if victim is None else village.accounts.get(victim)
        game.series.save(update_fields=["first_victim"])
    cards.unseal(game.pk)


def _end_farewells(village: Village) -> None:
    for player in village.seated:
        if player.stage == Player.Stage.FAREWELL:
            rooms.move_to(player, Player.Stage.GONE)
