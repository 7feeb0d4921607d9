"""Votes in the game thread: a name in blue, or for good in red. A leader can let typed votes count as blue."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import transaction
from django.utils import translation
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

import game_core
from forum import actions as forum
from forum.markup import Colour, uncovered
from forum.markup.colours import classify
from forum.policy import NotAllowed, PostAttempt
from game_core import Answered, Ask, Choice, Record
from werewolf.games.answers.interpret_message import is_number
from werewolf.games.answers.private_messages import leave_for_leader
from werewolf.games.answers.timeliness import Timeliness, timeliness
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Player, UnresolvedMessage
from werewolf.games.reading import ColourVote, TypedVote, VoteKind, read_vote
from werewolf.games.reading.choices import read_message
from werewolf.games.reading.colour_votes import colour_vote_in
from werewolf.games.reading.spoken_votes import read_spoken_vote

MOST_OFFERED = 3
_EMPTY_COLOUR = re.compile(r"\[colou?r=[\"']?([^\]\"']{1,30})[\"']?\]\s*+\[/colou?r\]", re.IGNORECASE)


class Ballot(NamedTuple):
    """A vote as one of the buttons casts it."""

    seat: int
    is_red: bool

    @property
    def value(self) -> str:
        return f"{Colour.RED if self.is_red else Colour.BLUE}:{self.seat}"


class AskedBack(NotAllowed):
    """Sends a post back with buttons: one for each vote that it may mean, and perhaps one to send it without."""

    def __init__(self, message: str, offers: Sequence[Ballot] = (), *, may_go_without: bool = True) -> None:
        super().__init__(message)
        self.offers, self.may_go_without = tuple(offers), may_go_without


@dataclass(frozen=True)
class Count:
    """How a post in the game thread counts."""

    records: Sequence[Record]
    note: str = ""  # Stands under the post.
    is_vote: bool = False  # It changed the tally.
    is_first_vote: bool = False
    receipt: str = ""  # The note in the writer's language, if that is another.


def count_post(context: GameContext, player: Player, attempt: PostAttempt) -> Count:
    """Writes nothing. A post that seems to vote, but is not exactly one legal vote, is sent back."""
    seen, words = context.view(player.seat), context.words
    ask, posted = open_ballot(context, player), game_core.post(context.log, player.seat)
    if ask is None:
        is_secret = seen.phase.ballot and not seen.phase.public_ballot
        if is_secret and (
            typed_vote(context, player.persona.name, attempt.source) or _named(context, player, attempt.source)
        ):
            return Count(posted, _("This is not counted: votes are secret, and go in the private thread."))
        return Count(posted)
    if (timing := timeliness(context, attempt)) is not Timeliness.IN_TIME:
        if not (_named(context, player, attempt.source) or _colour_vote(context, attempt.source)):
            return Count(posted)
        if timing is Timeliness.LATE:
            return Count(posted, _("This vote came after the deadline and does not count."))
        raise NotAllowed(_("This page was opened on an earlier day. If you mean this vote for today, send it again."))
    ballot = ballot_in(context, player, attempt.source, attempt.fields)
    if ballot is None:
        return Count(posted, _("There is no vote in this post.") if attempt.fields.get("without_vote") else "")
    name = words.name(ballot.seat)
    if not (records := _cast(context, player, ask, ballot, seen.step.serial)):
        return Count(posted, _("The vote for {name} stands, unchanged.").format(name=name))
    note = _("Final vote: {name}") if _is_final(records) else _("Vote: {name} (can be changed once)")
    return Count(records, note.format(name=name), is_vote=True, is_first_vote=ask.answer is None)


def count_for_all_to_read(context: GameContext, player: Player, attempt: PostAttempt) -> Count:
    """A refusal is for the writer, in his language; the note under the post is in the game's."""
    count = count_post(context, player, attempt)
    if not count.note or translation.get_language() == context.game.language:
        return count
    with translation.override(context.game.language):
        return replace(count_post(context, player, attempt), receipt=count.note)


def open_ballot(context: GameContext, player: Player) -> Ask | None:
    return next((ask for ask in context.view(player.seat).asks if ask.public), None)


def ballot_in(context: GameContext, player: Player, text: str, fields: Mapping[str, str]) -> Ballot | None:
    """The vote in a post. One that would be final counts at once only if it is plain, or came from a button."""
    if (ask := open_ballot(context, player)) is None:
        return None
    if fields.get("vote") in (Colour.BLUE, Colour.RED):
        raise AskedBack(_("Choose first, then send."))
    vote = _colour_vote(context, text)
    typed = typed_vote(context, player.persona.name, text) if context.house.typed_votes or not vote else None
    counted = typed.target if typed and context.house.typed_votes else None
    if vote:
        name = _only_name(
            tuple(dict.fromkeys([*vote.candidates, counted])) if vote.candidates and counted else vote.candidates
        )
        ballot, is_plain = Ballot(context.names.index(name), vote.final), vote.is_plain
    elif fields.get("without_vote"):
        return None
    elif typed and counted:
        ballot, is_plain = Ballot(context.names.index(counted), is_red=False), typed.is_exact
    else:
        _check_for_missed_vote(context, player, ask, text, typed, fields.get("vote_for", ""))
        return None
    is_final = _is_final(_cast(context, player, ask, ballot, context.view().step.serial))
    if is_final and not is_plain and fields.get("vote") != ballot.value:
        message = _("This would be your final vote, for {name}. Confirm it, or change your text.")
        raise AskedBack(message.format(name=context.names[ballot.seat]), [ballot], may_go_without=not vote)
    return ballot


def with_vote(context: GameContext, text: str, ballot: Ballot) -> str:
    """The text with this vote in colour under it, unless it is in it already."""
    name, vote = context.names[ballot.seat], _colour_vote(context, text)
    if vote and (vote.candidates, vote.final) == ((name,), ballot.is_red):
        return text
    colour = Colour.RED if ballot.is_red else Colour.BLUE
    words, line = _EMPTY_COLOUR.sub("", text).strip(), f"[color={colour}]{name}[/color]"
    below = f"{words}\n\n{line}".lstrip()
    # Under a spoiler, a quote or a strike that was left open, it would not count.
    return below if _colour_vote(context, below) else f"{line}\n\n{words}"


@transaction.atomic
def pass_on_if_overtaken(game_id: str, attempt: PostAttempt) -> None:
    """A vote that arrived in time, but found the day closed, goes to the leader."""
    context = lock_game(game_id)
    player = context.player_of(attempt.user)
    if not player or not context.house.votes_in_colour or timeliness(context, attempt) is not Timeliness.OVERTAKEN:
        return
    if (named := _named(context, player, attempt.source)) or _colour_vote(context, attempt.source):
        post = forum.publish(player.thread, player.persona, attempt.source)
        ballots = [verb.final_of for verb in context.rules.verbs if verb.final_of]
        meant = [Choice(ask, (context.names.index(name),)) for ask in ballots for name in named]
        leave_for_leader(context, player, attempt, post, UnresolvedMessage.Kind.OVERTAKEN, meant)


def spoken_vote(context: GameContext, player: Player, text: str) -> TypedVote | None:
    sender, language = player.persona.name, context.game.language
    return read_spoken_vote(text, context.names, sender=sender, language=language, former=context.former_names)


def _check_for_missed_vote(
    context: GameContext, player: Player, ask: Ask, text: str, typed: TypedVote | None, selected: str
) -> None:
    """A missed vote eliminates its player, so a post that looks like a vote and is none comes back."""
    standing = ask.answer
    chosen = context.names[standing.targets[0]] if standing else None
    if standing and (standing.final or (typed and typed.target == chosen)):
        return
    if is_number(selected) and int(selected) in ask.targets:
        message, names = _("You chose a name, but did not vote yet."), [context.names[int(selected)]]
    elif typed and typed.kind in (VoteKind.UNVOTE, VoteKind.NOBODY):
        message, names = _("Everyone votes for a player here. A vote can be changed once, but not withdrawn."), []
    elif typed and context.house.typed_votes:
        message, names = _("It is not clear who this vote is for."), list(typed.candidates)
    elif typed:
        message, names = _("This looks like a vote, but only a name in blue or red counts."), list(typed.candidates)
    elif (bare := uncovered(text)) != text and (covered := _named(context, player, bare)):
        message, names = _("This vote is inside a spoiler, where it does not count."), list(covered)
    elif any(classify(tag[1]) in (Colour.BLUE, Colour.RED) for tag in _EMPTY_COLOUR.finditer(text)):
        message = _("There is no name inside the colour tag, so this is not a vote yet.")
        names = list(read_message(text, context.names, sender="", language=context.game.language).mentioned)
    elif (spoken := spoken_vote(context, player, text)) and not (standing and spoken.target == chosen):
        message, names = _("This sounds like a vote, but does not count as one."), list(spoken.candidates)
    else:
        return
    seats = [seat for seat in map(context.names.index, names) if seat in ask.targets][:MOST_OFFERED]
    raise AskedBack(message, [Ballot(seat, is_red=False) for seat in seats])


def _cast(context: GameContext, player: Player, ask: Ask, ballot: Ballot, step: int) -> list[Record]:
    try:
        return game_core.answer(context.log, player.seat, ask.id, [ballot.seat], step=step, final=ballot.is_red)
    except game_core.Refusal as refusal:
        raise NotAllowed(context.words.refusal(refusal)) from refusal


def _is_final(records: Sequence[Record]) -> bool:
    return any(isinstance(record.event, Answered) and record.event.final for record in records)


def _colour_vote(context: GameContext, text: str) -> ColourVote | None:
    return colour_vote_in(text, context.names, context.former_names)


def typed_vote(context: GameContext, sender: str, text: str) -> TypedVote | None:
    return read_vote(text, context.names, sender=sender, language=context.game.language, former=context.former_names)


def _named(context: GameContext, player: Player, text: str) -> tuple[str, ...]:
    """Whom a post may vote for, in colour or typed."""
    vote = _colour_vote(context, text) or typed_vote(context, player.persona.name, text)
    return () if vote is None or (isinstance(vote, TypedVote) and vote.kind == VoteKind.UNVOTE) else vote.candidates


def _only_name(candidates: Sequence[str]) -> str:
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        options = get_text_list(list(candidates), pgettext("choice", "or"))
        raise NotAllowed(_("Did you mean {options}? Put just one name in blue or red.").format(options=options))
    raise NotAllowed(_("Blue and red are for votes only. Put one player's name in that colour, or choose another."))
