"""The abilities that a seat of a composed game has but is not asked about now, and why. All from its own view."""

from django.utils.translation import gettext as _

from game_core import Ask, Pace, Refusal, View, Why
from game_core.rulesets.composed import Ability, Effect, situation_of
from game_core.rulesets.composed.catalogue import FACTION_KILL, HEAL, KILLER, MAFIA, POTIONS, WEREWOLVES
from game_core.rulesets.composed.deaths import SHOOT
from game_core.rulesets.composed.events import VictimTold
from game_core.rulesets.composed.situation import Situation
from werewolf.games.answers.abilities import own_words
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.rulebook.schedules import LATE

_LAST_SHOT = Ability(SHOOT, (Effect.SHOOT,), 1)


def unasked(context: GameContext, seen: View) -> dict[Ask, str]:
    """Returns the ask that each would have, with the reason why an order for it does not count."""
    seat = seen.seat
    if not context.is_composed or seat is None or seat not in seen.alive:
        return {}
    now, words, asked = situation_of(seen), own_words(context, seen), {ask.id for ask in seen.asks}
    return {
        Ask(each.role, (seat,), (), each.targets or 0): (
            f"{words.ask(each.role).label}: {_why(context, seen, now, seat, each)}"
        )
        for each in _abilities(seen, now, seat)
        if each.role not in asked
    }


def is_asked_later(context: GameContext, seen: View) -> bool:
    """Whether this seat has a potion left, about which it is asked only after tonight's deadline."""
    seat = seen.seat
    if not context.is_composed or seat is None or seat not in seen.alive or seen.step.pace is not Pace.NIGHT:
        return False
    now = situation_of(seen)
    return now.cards[seat].has(Effect.POTIONS) and any(now.may_use(seat, each) for each in POTIONS)


def subject_of(seen: View, ask: Ask) -> tuple[int, ...]:
    """Returns whom a question of yes or no is about, if anyone."""
    told = seen.events(VictimTold, phase=seen.phase.number) if ask.id == HEAL.role else []
    return () if not told or told[-1].victim is None else (told[-1].victim,)


def _abilities(seen: View, now: Situation, seat: int) -> list[Ability]:
    card = now.cards[seat]
    kills = card.faction == KILLER or any(seat in seen.teams.get(team, ()) for team in (MAFIA, WEREWOLVES))
    return [
        *(each for each in card.held if each.targets is not None),
        *(FACTION_KILL,) * kills,
        *POTIONS * card.has(Effect.POTIONS),
        *(_LAST_SHOT,) * (card.has(Effect.SHOOT) or card.has(Effect.SHOOT_IF_HANGED)),
    ]


def _why(context: GameContext, seen: View, now: Situation, seat: int, ability: Ability) -> str:
    if ability is _LAST_SHOT:
        return _("You are asked for this when the time comes, and cannot send it ahead.")
    if now.uses_left(seat, ability) == 0:
        return _("You have used this up.")
    if ability.by_day != seen.phase.is_day:
        return _("This works only by day.") if ability.by_day else _("This works only at night. Send it again then.")
    if not now.may_use(seat, ability):
        return _("Your role does not allow this in this phase.")
    if ability in POTIONS and seen.step.pace is Pace.NIGHT:
        deadline = context.game.deadline
        time = f": {clock.format_time(context, deadline)}" if deadline else ""
        return _("You are asked for this only after the night's deadline{time}. Send it again then.").format(time=time)
    if ability is HEAL and seen.step.id == LATE:
        return _("There is no victim tonight.")
    return context.words.refusal(Refusal(Why.NOT_ASKED if ability.by_day else Why.LATE))
