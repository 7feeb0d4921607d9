"""Roles that the leader made up and resolves by hand: their night choices, and his answers."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.policy import NotAllowed
from game_core import LEADER, Answered
from game_core.asks import AnswerVoided
from werewolf.accounts.models import User
from werewolf.desk.overview import phase_titles
from werewolf.desk.rulings import log_ruling
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game, Ruling

KIND = "private_answer"


class NightChoice(NamedTuple):
    seat: int
    name: str
    role: str
    description: str
    phase: str
    targets: str
    may_change: bool
    is_answered: bool


def night_choices(context: GameContext, rulings: Sequence[Ruling]) -> list[NightChoice]:
    """Lists the choices of the leader's own roles: this night's, or by day the last night's."""
    seen, words = context.view(LEADER), context.words
    own_roles = {role.id for role in seen.setup.custom_roles}
    night = seen.phase.number - seen.phase.is_day
    standing: dict[int, Answered] = {}
    for entry in seen.entries:
        event = entry.event
        if entry.phase != night or entry.retracted:
            continue
        if isinstance(event, Answered) and not event.team and seen.roles[event.seat] in own_roles:
            standing[event.seat] = event
        elif isinstance(event, AnswerVoided) and standing.get(event.answer.seat) == event.answer:
            del standing[event.answer.seat]
    answered = {ruling.seat for ruling in rulings if ruling.kind == KIND and ruling.phase >= night}
    return [
        NightChoice(
            seat,
            words.name(seat),
            capfirst(words.role(seen.roles[seat])),
            words.role_description(seen.roles[seat]),
            phase_titles(context)[night],
            words.targets(answer),
            may_change=not seen.phase.is_day,
            is_answered=seat in answered,
        )
        for seat, answer in sorted(standing.items())
    ]


@transaction.atomic
def answer_in_private(game_id: str, user: User, seat: int, text: str, token: str) -> None:
    context = lock_game(game_id)
    if context.game.status != Game.Status.RUNNING or seat >= len(context.seated):
        raise NotAllowed(_("Answers count only while the game runs."))
    thread = context.seated[seat].thread
    written = thread.post_count
    post = forum.reply(user, thread, text, token=token)
    if post.number > written:
        with translation.override(context.game.language):
            summary = _("The leader has told {name} in private: {text}").format(
                name=context.names[seat], text=post.source
            )
        log_ruling(context, post.author, KIND, summary, seat=seat)
