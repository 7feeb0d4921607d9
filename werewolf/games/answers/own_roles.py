"""The night choices of roles that a leader made up, which wait for his answer."""

from collections.abc import Sequence

from game_core import LEADER, Answered, Record, View
from game_core.events import PhaseBegan
from werewolf.games.context import GameContext
from werewolf.games.results import private_results


def is_own_roles_choice(seen: View, answer: Answered, phase: int) -> bool:
    """Whether this answer uses an own role's ability. Such a seat also votes by day, and may choose with its team."""
    if answer.team or all(role.id != seen.roles[answer.seat] for role in seen.setup.custom_roles):
        return False
    begun = (entry.event.phase for entry in seen.entries if isinstance(entry.event, PhaseBegan))
    return any(each.number == phase and not each.is_day for each in begun)


def alert_leaders_of_choices(context: GameContext, records: Sequence[Record]) -> None:
    if not context.game.custom_roles:
        return
    seen = context.view(LEADER)
    answers = [record.event for record in records if isinstance(record.event, Answered)]
    if any(is_own_roles_choice(seen, each, seen.phase.number) for each in answers):
        private_results.alert_leaders(context)
