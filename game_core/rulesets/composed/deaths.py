"""Writes deaths and what follows them: grief, shots, backups and the check for a win."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from game_core.asks import AnswerVoided, Ask, AskWithdrawn
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.records import AudienceGroup
from game_core.rulesets.composed import rooms, winning
from game_core.rulesets.composed.cards import Card
from game_core.rulesets.composed.catalogue import POTIONS, Ability, Effect
from game_core.rulesets.composed.events import CardHeld, DiedUnshown, ShooterShown, ShotTaken
from game_core.rulesets.composed.situation import Situation, situation_of

SHOOT = "shoot"


def die(writer: LogWriter, now: Situation, seats: Iterable[int], cause: str, *, cleaned: Collection[int] = ()) -> None:
    """Announce deaths that happen together, and then those of grief."""
    for seat in sorted(seats):
        _announce(writer, now, seat, cause, cleaned=seat in cleaned)
    grieve(writer, now)


def grieve(writer: LogWriter, now: Situation) -> None:
    for seat in now.grieving(writer.state.dead) if now.lovers else ():
        _announce(writer, now, seat, "grief")


def _announce(writer: LogWriter, now: Situation, seat: int, cause: str, *, cleaned: bool = False) -> None:
    state, card = writer.state, now.cards[seat]
    if seat in state.dead:
        return
    reveal = "nothing" if cleaned else state.setup.options["reveal"]
    if reveal == "card":
        writer.kill(seat, cause)
    else:
        writer.announce(DiedUnshown(seat, cause, "", state.phase.number, card.faction if reveal == "faction" else None))
    for ability in card.held:
        if Effect.SHOOT in ability.effects or (Effect.SHOOT_IF_HANGED in ability.effects and cause == "hanged"):
            writer.announce(ShooterShown(seat, ability.role))
            break


def ask_shooters(writer: LogWriter, now: Situation) -> None:
    for seat in sorted(now.shooters):
        if (SHOOT, seat) not in writer.state.asked:
            writer.ask(Ask(SHOOT, (seat,), writer.state.alive, may_be_empty=True, posthumous=True))


def fire(writer: LogWriter) -> None:
    """Fire together the shots of all who were asked."""
    state = writer.state
    shots = {ask.seats[0]: state.target(SHOOT, ask.seats[0]) for ask in state.asked.values() if ask.id == SHOOT}
    for seat, target in sorted(shots.items()):
        writer.announce(ShotTaken(seat, target))
        if state.step.pace is not Pace.SHOT:
            writer.tell([seat], AskWithdrawn(SHOOT, seat))
    die(writer, situation_of(state), {target for target in shots.values() if target is not None}, "shot")


def settle_within_step(writer: LogWriter) -> None:
    """Write what follows deaths in the middle of a step, which keeps its deadline. A hunter is asked within it."""
    now = situation_of(writer.state)
    _void_answers_of_the_dead(writer)
    rooms.update_day_talk(writer, now)
    if now.shooters:
        ask_shooters(writer, now)
    else:
        inherit(writer, now)
        winning.check_win(writer, now, phase_is_over=False)


def _void_answers_of_the_dead(writer: LogWriter) -> None:
    state = writer.state
    for ask in [*state.asked.values(), *state.overdue.values()]:
        answer = state.answers.get(ask.key)
        if answer is None or ask.posthumous:
            continue
        if gone := [seat for seat in (*answer.targets, answer.seat) if seat in state.dead]:
            told = tuple(seat for seat in ask.seats if not ask.team or seat in state.alive)
            voided = AnswerVoided(answer, gone[0], late=ask.key not in state.asked)
            writer.write(voided, AudienceGroup.EVERYONE if ask.public else told)


def inherit(writer: LogWriter, now: Situation) -> None:
    """Give living backups their roles."""
    state = writer.state
    for seat in state.alive:
        card = now.cards[seat]
        if not any("backup-for" in each.modifiers or Effect.INHERIT in each.effects for each in card.abilities):
            continue
        dead = [other for other in sorted(state.dead) if now.side(other) == now.side(seat)]
        vacant = {role for other in dead for role in now.cards[other].roles}
        held = CardHeld(seat, replace(card, abilities=tuple(_awakened(each, vacant) for each in card.abilities)))
        recent = [other for other in dead if state.dead[other].phase == state.phase.number]
        givers = [other for other in recent if _lacking(held.card, now.cards[other])]
        if givers and card.has(Effect.INHERIT):
            held = _inherited(now, held, writer.lots.pick(givers, "backup", seat))
        if held.card != card:
            writer.tell([seat], held)
            held.change(now)


def _awakened(ability: Ability, vacant: set[str]) -> Ability:
    if ability.role not in vacant or "backup-for" not in ability.modifiers:
        return ability
    return replace(ability, modifiers=tuple(word for word in ability.modifiers if word != "backup-for"))


def _lacking(own: Card, other: Card) -> list[Ability]:
    return [ability for ability in other.held if ability.acts and ability.role not in own.roles]


def _inherited(now: Situation, held: CardHeld, giver: int) -> CardHeld:
    gained = _lacking(held.card, now.cards[giver])
    kept = [ability for ability in held.card.abilities if Effect.INHERIT not in ability.effects]
    asks = [each for ability in gained for each in (POTIONS if Effect.POTIONS in ability.effects else (ability,))]
    spent = tuple((ask.role, uses) for ask in asks if ask.shots and (uses := now.uses.get((giver, ask.role))))
    return CardHeld(held.seat, Card(held.card.faction, (*kept, *gained)), spent)
