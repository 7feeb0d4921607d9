"""Lists for the desk each seat's role, the answers that are still owed, and the secret tally."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from game_core import LEADER, Answered, Ask
from game_core.events import PhaseBegan
from werewolf.games.context import GameContext
from werewolf.games.models import Player
from werewolf.games.pages.tally import choice_name, counts_of


@dataclass(frozen=True)
class Seat:
    player: Player
    account: str  # Only where he plays under an alias.
    glyph: str
    role: str
    fate: str  # "" for the living.
    notes: list[str]
    misses: int
    has_read_rules: bool


class AskSummary(NamedTuple):
    who: str
    label: str
    answer: str  # "" while there is none.
    is_owed: bool
    key: str


class Candidate(NamedTuple):
    name: str
    voters: list[str]
    votes: int


def seats_of(context: GameContext) -> list[Seat]:
    seen, words = context.view(LEADER), context.words
    readers = set(context.game.signups.filter(has_read_rules=True).values_list("account", flat=True))
    seats = []
    for player in context.seated:
        seat, user = player.seat, context.accounts.get(player.seat)
        role = seen.roles[seat]
        notes = [words.room(team) for team, members in seen.teams.items() if seat in members]
        if role != seen.dealt[seat]:
            notes.append(_("dealt as: {role}").format(role=words.role(seen.dealt[seat])))
        notes += [
            f"{words.ask(order).label}: {words.targets(order.answer)}"
            for order in seen.orders
            if order.answer and order.answer.seat == seat
        ]
        seats.append(
            Seat(
                player,
                account=user.username if user and context.game.is_anonymous else "",
                glyph=words.glyph(role),
                role=capfirst(words.role(role, seen.dealt[seat])),
                fate=words.cause(seen.dead[seat].cause) if seat in seen.dead else "",
                notes=notes,
                misses=len(seen.misses.get(seat, ())),
                has_read_rules=player.persona.account_id in readers,
            )
        )
    return seats


def unresolved_asks(context: GameContext) -> list[Ask]:
    """The asks that are open, and those whose deadline has passed while their result is still to come."""
    seen = context.view(LEADER)
    return seen.asks + seen.late_asks


def phase_titles(context: GameContext) -> dict[int, str]:
    words, events = context.words, (entry.event for entry in context.view().entries)
    return {event.phase.number: words.phase(event.phase) for event in events if isinstance(event, PhaseBegan)}


def question_key(seat: int, ask: str) -> str:
    return f"{seat}:{ask}"


def questions_of(context: GameContext) -> list[AskSummary]:
    """Sums up the asks, without those whose place has been taken by an answer to another."""
    words, asks = context.words, unresolved_asks(context)
    answered = {ask.key for ask in asks if ask.answer}
    return [
        AskSummary(
            words.names(ask.seats),
            str(words.ask(ask).label),
            _answer(context, ask.answer),
            ask.owed,
            question_key(ask.answer.seat if ask.answer and ask.answer.seat in ask.seats else ask.seats[0], ask.id),
        )
        for ask in asks
        if ask.answer or answered.isdisjoint((other, ask.key[1]) for other in ask.excludes)
    ]


def tally_of(context: GameContext) -> list[Candidate]:
    names, seen = context.names, context.view(LEADER)
    final = {vote.seat for vote in seen.votes if vote.final}
    return [
        Candidate(choice_name(context, target), [names[seat] + " 🔒" * (seat in final) for seat in voters], votes)
        for target, votes, voters in counts_of(context, seen)
    ]


def _answer(context: GameContext, answer: Answered | None) -> str:
    return context.words.targets(answer) if answer else ""
