"""Roles that the leader made up and resolves by hand: their night choices, and his answers."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.policy import NotAllowed
from game_core import LEADER, Answered, View
from game_core.asks import AnswerVoided
from game_core.rulesets.composed import standing_rulings
from game_core.rulesets.composed.rulings import ADD_DEATH, CANCEL_ACTION
from werewolf.accounts.models import User
from werewolf.desk.overview import phase_titles
from werewolf.desk.rulings import log_ruling
from werewolf.games.answers.own_roles import is_own_roles_choice
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game, Ruling

KIND = "private_answer"


class NightChoice(NamedTuple):
    seat: int
    position: int
    name: str
    role: str
    description: str
    phase: str
    targets: str
    may_change: bool
    is_answered: bool
    has_changed: bool  # Since the leader answered it.


def night_choices(context: GameContext, rulings: Sequence[Ruling]) -> list[NightChoice]:
    """Lists the choices of the leader's own roles: the latest night's, and earlier ones that he has yet to answer."""
    seen, words = context.view(LEADER), context.words
    latest_night = seen.phase.number - seen.phase.is_day
    given = {entry.position: entry for entry in seen.entries}
    told: dict[tuple[int, int | None], object] = {}  # By night and seat, the choice last answered.
    for ruling in rulings:
        if ruling.kind == KIND and ruling.about in given:
            told[given[ruling.about].phase, ruling.seat] = given[ruling.about].event
    choices = []
    for (night, seat), (position, answer) in sorted(_standing(seen).items()):
        is_answered = told.get((night, seat)) == answer or any(
            each.kind == KIND and each.about is None and each.seat == seat and night <= each.phase <= night + 1
            for each in rulings
        )
        is_answered = is_answered or _is_ruled_on(seen, night, answer)
        if night == latest_night or not is_answered:
            role = seen.roles[seat]
            choice = NightChoice(
                seat,
                position,
                words.name(seat),
                capfirst(words.role(role)),
                words.role_description(role),
                phase_titles(context)[night],
                words.targets(answer),
                may_change=night == seen.phase.number,
                is_answered=is_answered,
                has_changed=not is_answered and (night, seat) in told,
            )
            choices.append(choice)
    return choices


def _is_ruled_on(seen: View, night: int, answer: Answered) -> bool:
    """Whether that night's rulings cancel the choice, give its maker a result or kill its target."""
    return any(
        each.seats[0] in (answer.targets if each.kind == ADD_DEATH else (answer.seat,))
        for each in standing_rulings(seen, night)
        if each.kind != CANCEL_ACTION or each.key == answer.ask
    )


def _standing(seen: View) -> dict[tuple[int, int], tuple[int, Answered]]:
    """By night and seat, the last choice of an own role, with its position in the log."""
    standing: dict[tuple[int, int], tuple[int, Answered]] = {}
    for entry in seen.entries:
        event = entry.event
        if entry.retracted:
            continue
        if isinstance(event, Answered) and is_own_roles_choice(seen, event, entry.phase):
            standing[entry.phase, event.seat] = entry.position, event
        elif isinstance(event, AnswerVoided):
            key = entry.phase, event.answer.seat
            if key in standing and standing[key][1] == event.answer:
                del standing[key]
    return {key: each for key, each in standing.items() if each[1].targets}


@transaction.atomic
def answer_in_private(game_id: str, user: User, seat: int, text: str, token: str, shown: int | None = None) -> None:
    """Answers the choice at log position `shown`, or else the seat's latest."""
    context = lock_game(game_id)
    if context.game.status != Game.Status.RUNNING or seat >= len(context.seated):
        raise NotAllowed(_("Answers count only while the game runs."))
    entries = context.view(LEADER).entries
    made = [each.position for each in entries if isinstance(each.event, Answered) and each.event.seat == seat]
    standing = [
        position for (_night, own), (position, _answer) in _standing(context.view(LEADER)).items() if own == seat
    ]
    about = shown if shown in made else max(standing, default=0)
    thread = context.seated[seat].thread
    written = thread.post_count
    post = forum.reply(user, thread, text, token=token)
    if post.number > written:
        with translation.override(context.game.language):
            summary = _("The leader has told {name} in private: {text}").format(
                name=context.names[seat], text=post.source
            )
        log_ruling(context, post.author, KIND, summary, seat=seat, about=about)
