"""Votes in the game thread: a name in blue, or for good in red."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import translation
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

import game_core
from forum import actions as forum
from forum.policy import NotAllowed, PostAttempt
from game_core import Answered, Choice, Record
from werewolf.games.answers.private_messages import leave_for_leader
from werewolf.games.answers.timeliness import Timeliness, timeliness
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Player, UnresolvedMessage
from werewolf.games.reading import ColourVote, read_colour_vote


@dataclass(frozen=True)
class Count:
    """How a post in the game thread counts."""

    records: Sequence[Record]
    note: str = ""  # Stands under the post.
    is_vote: bool = False  # It changed the tally.
    is_first_vote: bool = False


def count_post(context: GameContext, player: Player, attempt: PostAttempt) -> Count:
    """Writes nothing. Blue or red text that is not exactly one legal vote sends the post back."""
    seen, words = context.view(player.seat), context.words
    ask = next((ask for ask in seen.asks if ask.public), None)
    vote = read_colour_vote(attempt.source, context.names) if ask else None
    posted = game_core.post(context.log, player.seat)
    if ask is None or vote is None:
        return Count(posted)
    match timeliness(context, attempt):
        case Timeliness.LATE:
            return Count(posted, _("This vote came after the deadline and does not count."))
        case Timeliness.STALE | Timeliness.OVERTAKEN:
            raise NotAllowed(
                _("This page was opened on an earlier day. If you mean this vote for today, send it again.")
            )
    target = context.names.index(_only_name(vote))
    try:
        records = game_core.answer(context.log, player.seat, ask.id, [target], step=seen.step.serial, final=vote.final)
    except game_core.Refusal as refusal:
        raise NotAllowed(words.refusal(refusal)) from refusal
    if not records:
        return Count(posted, _("The vote for {name} stands, unchanged.").format(name=words.name(target)))
    final = any(isinstance(record.event, Answered) and record.event.final for record in records)
    note = _("Final vote: {name}") if final else _("Vote: {name} (can be changed once)")
    return Count(records, note.format(name=words.name(target)), is_vote=True, is_first_vote=ask.answer is None)


def count_for_all_to_read(context: GameContext, player: Player, attempt: PostAttempt) -> Count:
    """A refusal is for the writer, in his language; the note under the post is in the game's."""
    count = count_post(context, player, attempt)
    if not count.note or translation.get_language() == context.game.language:
        return count
    with translation.override(context.game.language):
        return count_post(context, player, attempt)


@transaction.atomic
def pass_on_if_overtaken(game_id: str, attempt: PostAttempt) -> None:
    """A vote that arrived in time, but found the day closed, goes to the leader."""
    context = lock_game(game_id)
    player = context.player_of(attempt.user)
    if not player or not context.house.votes_in_colour or timeliness(context, attempt) is not Timeliness.OVERTAKEN:
        return
    if vote := read_colour_vote(attempt.source, context.names):
        post = forum.publish(player.thread, player.persona, attempt.source)
        ballots = [verb.final_of for verb in context.rules.verbs if verb.final_of]
        meant = [Choice(ask, (context.names.index(name),)) for ask in ballots for name in vote.candidates]
        leave_for_leader(context, player, attempt, post, UnresolvedMessage.Kind.OVERTAKEN, meant)


def _only_name(vote: ColourVote) -> str:
    if len(vote.candidates) == 1:
        return vote.candidates[0]
    if vote.candidates:
        options = get_text_list(list(vote.candidates), pgettext("choice", "or"))
        raise NotAllowed(_("Did you mean {options}? Put just one name in blue or red.").format(options=options))
    raise NotAllowed(_("Blue and red are for votes only. Put one player's name in that colour, or choose another."))
