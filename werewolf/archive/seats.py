"""Lists every seat of a finished game with its role, its players and how it ended."""

from dataclasses import dataclass

from django.utils.text import capfirst

from forum.models import Persona
from game_core.events import Learned, PhaseBegan
from werewolf.archive.finished import FinishedGame


@dataclass(frozen=True)
class Person:
    name: str
    is_bot: bool
    account: Persona | None  # The account's own persona, which has the profile.
    is_alias: bool


@dataclass(frozen=True)
class SeatHistory:
    seat: int
    person: Person
    predecessors: list[Person]
    glyph: str
    tint: str
    role: str
    dealt: str  # Only if he ended as something else.
    lover: str
    fate: str  # Empty if he lived.
    won: bool


def seat_histories(context: FinishedGame) -> list[SeatHistory]:
    final, words, people = context.view(), context.words, _people(context)
    phases = {began.phase.number: words.phase(began.phase) for began in final.events(PhaseBegan)}
    lovers = {
        fact.seat: words.name(fact.subject)
        for fact in final.events(Learned)
        if fact.fact == context.rulebook.lover_fact
    }
    histories = []
    for seat, line in enumerate(context.occupants):
        role, dealt, death = final.roles[seat], final.dealt[seat], final.dead.get(seat)
        *predecessors, person = (people[player.persona_id] for player in line)
        histories.append(
            SeatHistory(
                seat=seat,
                person=person,
                predecessors=predecessors,
                glyph=words.glyph(role),
                tint=context.tint(role),
                role=capfirst(words.role(role, dealt)),
                dealt=words.role(dealt) if dealt != role else "",
                lover=lovers.get(seat, ""),
                fate=f"{phases[death.phase]}: {words.cause(death.cause)}" if death else "",
                won=seat in (final.winners or ()),
            )
        )
    return histories


def _people(context: FinishedGame) -> dict[str, Person]:
    personas = [player.persona for player in context.players]
    accounts = [persona.account_id for persona in personas if persona.account_id]
    own = {each.account_id: each for each in Persona.objects.filter(kind=Persona.Kind.OWN, account__in=accounts)}
    return {
        each.pk: Person(each.name, each.kind == each.Kind.BOT, own.get(each.account_id), each.kind == each.Kind.ALIAS)
        for each in personas
    }
