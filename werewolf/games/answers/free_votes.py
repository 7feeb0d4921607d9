"""Public votes in a composed game: typed or by button, free to change, and ending the day at a majority."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

import game_core
from forum.markup import uncovered
from forum.policy import NotAllowed, PostAttempt
from game_core import Ask, Choice, View
from game_core.rulesets import composed
from game_core.rulesets.composed.day import ELECTION, HEAVIEST_VOTE, UNVOTE, VOTE, most_double_voters
from game_core.rulesets.composed.events import Hammered
from werewolf.games.answers.colour_votes import MOST_OFFERED, Count, open_ballot, spoken_vote, typed_vote
from werewolf.games.answers.interpret_message import NOBODY, WITHDRAW, is_number
from werewolf.games.answers.timeliness import Timeliness, timeliness
from werewolf.games.context import GameContext
from werewolf.games.models import Player
from werewolf.games.reading import TypedVote, VoteKind
from werewolf.games.reading.colour_votes import colour_vote_in

BUTTON = "cast"  # The value of a vote button, followed by a colon and the choice once that is known.


class UnclearVote(NotAllowed):
    """Sends a post back, with a button for each player whom it may mean."""

    def __init__(self, message: str, seats: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.seats = tuple(seats)


class Option(NamedTuple):
    value: str
    name: str


def count_post(context: GameContext, player: Player, attempt: PostAttempt) -> Count:
    """Says how a post counts, with the note in the game's language. Writes nothing."""
    posted, ask = game_core.post(context.log, player.seat), open_ballot(context, player)
    choice = choice_in(context, player, attempt.source, attempt.fields)
    if choice is None:
        with translation.override(context.game.language):
            return Count(posted, _("There is no vote in this post.") if attempt.fields.get("without_vote") else "")
    if ask is None:
        raise UnclearVote(_("You have no vote today."))
    if (timing := timeliness(context, attempt)) is Timeliness.LATE:
        raise UnclearVote(_("This vote came after the deadline and does not count."))
    if timing is not Timeliness.IN_TIME:
        raise NotAllowed(_("This page was opened on an earlier day. If you mean this vote for today, send it again."))
    try:
        records = game_core.answer(context.log, player.seat, *choice, step=context.view().step.serial)
    except game_core.Refusal as refusal:
        raise UnclearVote(context.words.refusal(refusal)) from refusal
    with translation.override(context.game.language):
        hammer = [context.words.sentence(each.event) for each in records if isinstance(each.event, Hammered)]
        note = " · ".join([vote_line(context, choice), *hammer])
    is_first = ask.answer is None and choice.ask == VOTE and (UNVOTE, player.seat) not in context.view().answers
    return Count(records, note, is_vote=True, is_first_vote=is_first)


def choice_in(context: GameContext, player: Player, text: str, fields: Mapping[str, str]) -> Choice | None:
    """Returns the vote in a post. A button outranks the text, and what is unclear is asked back."""
    button, _colon, value = fields.get("vote", "").partition(":")
    if button:
        if choice := picked_choice(context, value):
            return choice
        raise NotAllowed(_("Choose first, then send."))
    if fields.get("without_vote"):
        return None
    typed = typed_vote(context, player.persona.name, text)
    if typed is None or typed.kind == VoteKind.UNVOTE:
        _check_for_covered_vote(context, player, text, typed)
    if typed is None:
        if selected := picked_choice(context, fields.get("vote_for", "")):
            raise UnclearVote(_("You chose a name, but did not vote yet."), selected.targets)
        _check_for_missed_vote(context, player, text)
        return None
    seats = [context.names.index(name) for name in typed.candidates]
    if typed.kind == VoteKind.UNCLEAR:
        raise UnclearVote(_("It is not clear who this vote is for."), seats[:MOST_OFFERED])
    if typed.kind != VoteKind.VOTE:
        return Choice(UNVOTE if typed.kind == VoteKind.UNVOTE else VOTE, ())
    if not typed.is_exact and _may_hammer(context, player, seats[0]):
        message = _("This may be the deciding vote, for {name}. Confirm it, or change your text.")
        raise UnclearVote(message.format(name=typed.target), seats[:1])
    return Choice(VOTE, (seats[0],))


def _check_for_covered_vote(context: GameContext, player: Player, text: str, typed: TypedVote | None) -> None:
    bare = uncovered(text)
    if bare != text and (covered := typed_vote(context, player.persona.name, bare)) and covered != typed:
        names = () if covered.kind == VoteKind.UNVOTE else covered.candidates[:MOST_OFFERED]
        message = _("This vote is inside a spoiler, where it does not count.")
        raise UnclearVote(message, [context.names.index(name) for name in names])


def _check_for_missed_vote(context: GameContext, player: Player, text: str) -> None:
    """Asks back what may well be meant as a vote: a name in colour, as in other games here, or "I vote Anna"."""
    if (ask := open_ballot(context, player)) is None:
        return
    if coloured := colour_vote_in(text, context.names, context.former_names):
        message, names = _("A name in blue or red is no vote in this game."), coloured.candidates
    elif spoken := spoken_vote(context, player, text):
        message, names = _("This sounds like a vote, but does not count as one."), spoken.candidates
    else:
        return
    seats = [seat for seat in map(context.names.index, names) if seat in ask.targets]
    is_for_nobody = not (coloured or names)
    if (seats or is_for_nobody) and not (ask.answer and list(ask.answer.targets) == seats):
        raise UnclearVote(message, seats[:MOST_OFFERED])


def _may_hammer(context: GameContext, player: Player, target: int) -> bool:
    """Reckons with every double vote that there could be, or being asked back would betray a real one."""
    seen = context.view(player.seat)
    if not needed_votes(seen):
        return False
    answers = {**seen.answers, (VOTE, player.seat): game_core.Answered(VOTE, player.seat, (target,))}
    count = next(count for count in composed.tally(replace(seen, answers=answers)) if count.target == target)
    return min(count.votes + most_double_voters(seen.setup), len(count.voters) * HEAVIEST_VOTE) >= needed_votes(seen)


def standing_majority(seen: View) -> composed.Count | None:
    """Returns a majority that has not ended its day, as after a result is taken back or a player is removed."""
    hammer, needed = seen.latest(Hammered), needed_votes(seen)
    if not needed or seen.ended or not seen.step.thread_open or (hammer and hammer.serial == seen.step.serial):
        return None
    return next((count for count in composed.tally(seen) if count.votes >= needed), None)


def needed_votes(seen: View) -> int:
    """Returns how many votes end this day at once; 0 if no number does."""
    ends_early = seen.setup.options["majority"] and seen.phase.public_ballot and seen.phase.id != ELECTION
    return composed.majority(seen) if ends_early else 0


def refuse_if_hammered(context: GameContext, attempt: PostAttempt) -> None:
    """Tells whoever votes after the deciding vote that the day is over."""
    public, step = context.view(), attempt.fields.get("step", "")
    if (hammer := public.latest(Hammered)) is None:
        return
    has_just_fallen = public.step.serial == hammer.serial + 1 and not (public.step.thread_open or public.ended)
    is_for_that_day = step == str(hammer.serial) or has_just_fallen
    if is_for_that_day and (attempt.fields.get("vote") or typed_vote(context, "", attempt.source)):
        late = _("The day was over before your vote arrived, so it does not count.")
        raise NotAllowed(f"{late} {context.words.sentence(hammer)}")


def picked_choice(context: GameContext, value: str) -> Choice | None:
    if value in (NOBODY, WITHDRAW):
        return Choice(VOTE if value == NOBODY else UNVOTE, ())
    return Choice(VOTE, (int(value),)) if is_number(value) and int(value) < context.game.seat_count else None


def options_of(context: GameContext, ask: Ask) -> tuple[Option, ...]:
    named = [Option(str(seat), context.names[seat]) for seat in ask.targets]
    unvote = [Option(WITHDRAW, str(context.words.ask(UNVOTE).button))] if ask.answer else []
    return (*named, Option(NOBODY, _("Nobody")), *unvote)


def vote_line(context: GameContext, choice: Choice) -> str:
    words = context.words
    label = str(words.ask(choice.ask).label)
    return label if choice.ask == UNVOTE else f"{label}: {words.names(choice.targets)}"


def with_vote(context: GameContext, text: str, choice: Choice) -> str:
    """Returns the text with this vote under it, as a player would type it."""
    with translation.override(context.game.language):
        line = f"[b]{vote_line(context, choice)}[/b]"
    return f"{text.rstrip().removesuffix(line).rstrip()}\n\n{line}".lstrip()
