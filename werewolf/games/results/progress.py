"""All that follows from new records, in the transaction that stores them: times, stories, rooms and cards."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext_lazy

import game_core
from forum.models import Persona
from game_core import Record
from game_core.events import Retracted
from moderation import cards
from werewolf.games.conduct import away, misses
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.models import Game, Player
from werewolf.games.results import narration, private_results, retractions
from werewolf.games.threads import rooms


def close_step(context: GameContext) -> None:
    """Closes a locked game's current step by the rules."""
    advance(context, game_core.close_step(context.log))


def close_if_answered(context: GameContext) -> None:
    if game_core.is_answered(context.log):
        close_step(context)


def advance(
    context: GameContext, records: Sequence[Record], *, leader: Persona | None = None, reason: str = ""
) -> None:
    """Stores records of a locked game and tells everyone what he may know.

    A correction names its leader and his reason.
    """
    game, since, before = context.game, len(context.log.records), context.view()
    start, cutoff = clock.next_start(context), clock.answer_cutoff(context)
    context.append(records, leader=leader, reason=reason)
    after = context.view()
    if after.ended and not before.ended:
        finish(context, cancelled=bool(after.ending and after.ending.cancelled))
    elif after.step.serial != before.step.serial:
        game.previous_cutoff = min(cutoff or start, start)
        if before.step.thread_open:
            _end_farewells(context)
        clock.start_step(context, start)
    by_house_rule = leader is not None and leader.pk == game.narrator_id
    all_called = narration.narrate(context, since, reason=reason, by_house_rule=by_house_rule)
    rooms.follow_seats(context)
    if any(isinstance(record.event, Retracted) for record in records):
        retractions.mark_stories(context, since)
        retractions.tell_seats(context, since)
        away.excuse_so_far(context, set(after.alive) - set(before.alive))
    private_results.tell_secrets(context, since, reason=reason, all_called=all_called)
    misses.settle_cards(context, since)
    if context.is_under_review and after.step.serial != before.step.serial and not game.is_practice:
        private_results.alert_leaders(context)
    if after.ended:
        cards.unseal(game.pk)  # Again, for the cards that the last round has just brought.
    elif after.step.serial != before.step.serial:
        _carry_over(context)


def finish(context: GameContext, *, cancelled: bool) -> None:
    """Stops a locked game's clock for good. One that was never dealt has no log, and needs only this."""
    game = context.game
    game.status = Game.Status.CANCELLED if cancelled else Game.Status.FINISHED
    game.ended_at, game.deadline, game.night_ban_until = timezone.now(), None, None
    clock.stop_clock(context, Game.Clock.TICKING, until=None)
    if game.series and not cancelled and context.rulebook.first_victim_option:
        victim = game_core.first_victim(context.view())
        game.series.first_victim = None if victim is None else context.accounts.get(victim)
        game.series.save(update_fields=["first_victim"])
    cards.unseal(game.pk)


def _carry_over(context: GameContext) -> None:
    """Counts again what was sent for the new step before a retraction, and says so."""
    since, heading = (
        len(context.log.records),
        gettext_lazy("Answers from before the correction count again, where they can."),
    )
    if records := game_core.carry_over(context.log):
        context.append(records)
        narration.list_public_records(context, since, heading)
        private_results.tell_secrets(context, since, heading=heading)


def _end_farewells(context: GameContext) -> None:
    for player in context.seated:
        if player.stage == Player.Stage.FAREWELL:
            rooms.move_to(player, Player.Stage.GONE)
