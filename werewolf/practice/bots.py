"""The bots of a practice game. Each decides from its own seat's view, and answers where a player would."""

from django.utils import translation
from django.utils.translation import gettext as _

import game_core
from forum import actions as forum
from forum.models import Persona, Post
from game_core import Ask, Choice, Lots, View, bot_choices
from game_core.bots import anyone_but
from game_core.rulesets.composed.events import Hammered
from werewolf.games.answers import free_votes, private_messages, receipts
from werewolf.games.answers.abilities import acts_at_once
from werewolf.games.context import GameContext
from werewolf.games.models import Player
from werewolf.games.results import progress
from werewolf.rulebook.aliases import bot_line


def take_turns(context: GameContext, *, last_call: bool = False) -> None:
    """The bots of a locked game answer what is still unanswered. Until the last call, a team waits for its human."""
    game, public = context.game, context.view()
    if public.ended:
        return
    lots = Lots(game.commitment, "bots")
    humans = {player.seat for player in context.seated if player.persona.kind != Persona.Kind.BOT}
    with translation.override(game.language):
        for player in lots.shuffled(context.seated, "turns", public.step.serial):
            if player.seat in humans:
                continue
            seen = context.view(player.seat)
            asks = {ask.id: ask for ask in seen.asks}
            for choice in bot_choices(seen, lots):
                ask = asks[choice.ask]
                if last_call or humans.isdisjoint(ask.seats):
                    _answer(context, player, ask, _sparing(humans, seen, ask, choice, lots), last_call=last_call)
            _chat(context, player, lots)


def _sparing(humans: set[int], seen: View, ask: Ask, choice: Choice, lots: Lots) -> Choice:
    """Redirects a bot's choice away from the newcomer in an opening night, so that he lives to see his first vote."""
    if (
        ask.team
        and ask.count == 1
        and seen.phase.number == 1
        and not seen.phase.is_day
        and humans.intersection(choice.targets)
    ):
        return Choice(ask.id, (anyone_but({*humans, *seen.teams[ask.team]}, ask.targets, lots.about("spare")),))
    return choice


def _answer(context: GameContext, player: Player, ask: Ask, choice: Choice, *, last_call: bool) -> None:
    public = context.view()
    records = game_core.answer(context.log, player.seat, ask.id, choice.targets, step=public.step.serial)
    if not last_call and any(isinstance(record.event, Hammered) for record in records):
        return  # The newcomer gets his say before the day ends.
    if ask.public:
        post = _vote_in_thread(context, player, choice)
    else:
        text = receipts.describe(context, choice)
        post = forum.publish(player.thread, player.persona, text, quiet=True, read_by=context.leaders)
    answers = 1 if acts_at_once(context, context.view(player.seat), ask.id) else len(records)
    context.append(records[:answers], post=post)
    if records[answers:]:
        progress.advance(context, records[answers:])
    private_messages.tell_team(context, records)


def _vote_in_thread(context: GameContext, player: Player, choice: Choice) -> Post:
    name = context.names[choice.targets[0]]
    if context.has_free_votes:
        text, note = (
            free_votes.with_vote(context, _line(context, player, name), choice),
            free_votes.vote_line(context, choice),
        )
    else:
        text = f"{_line(context, player, name)}\n\n[color=blue]{name}[/color]"
        note = _("Vote: {name} (can be changed once)").format(name=name)
    post = forum.publish(context.game_thread, player.persona, text, facts=[note], quiet=True)
    Post.objects.filter(pk=post.pk).update(is_vote=True)
    post.is_vote = True
    forum.rewrite(post, text)
    return post


def _chat(context: GameContext, player: Player, lots: Lots) -> None:
    """Posts one line a day for every living bot, whatever it is asked: a silent one would give its role away."""
    public, game_thread = context.view(), context.game_thread
    if not public.phase.ballot or public.phase.public_ballot or not public.step.thread_open:
        return
    today = game_thread.posts.filter(author=player.persona, section=len(game_thread.sections))
    if player.seat in public.alive and not today.exists():
        suspect = lots.pick(public.others(player.seat), "suspect", player.seat, public.phase.number)
        forum.publish(game_thread, player.persona, _line(context, player, context.names[suspect]), quiet=True)


def _line(context: GameContext, player: Player, suspect: str) -> str:
    return bot_line(context.game.language, player.seat + context.game.seat_count * context.view().phase.count, suspect)
