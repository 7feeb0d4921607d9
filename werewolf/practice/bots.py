"""The bots of a practice game. Each decides from its own seat's view, and answers where a player would."""

from django.utils import translation
from django.utils.translation import gettext as _

import game_core
from forum import actions as forum
from forum.models import Persona, Post
from game_core import Ask, Choice, Lots, View, bot_choices
from game_core.bots import anyone_but
from werewolf.games import ballots
from werewolf.games.models import Player
from werewolf.games.village import Village
from werewolf.rulebook.cast import bot_line


def take_turns(village: Village, *, last_call: bool = False) -> None:
    """The bots of a locked game answer what is still unanswered. Until the last call, a team waits for its human."""
    game, public = village.game, village.view()
    if public.ended:
        return
    lots = Lots(game.commitment, "bots")
    humans = {player.seat for player in village.seated if player.persona.kind != Persona.Kind.BOT}
    with translation.override(game.language):
        for player in lots.shuffled(village.seated, "turns", public.step.serial):
            if player.seat in humans:
                continue
            seen = village.view(player.seat)
            asks = {ask.id: ask for ask in seen.asks}
            for choice in bot_choices(seen, lots):
                ask = asks[choice.ask]
                if last_call or humans.isdisjoint(ask.seats):
                    _answer(village, player, ask, _sparing(humans, seen, ask, choice, lots))
            _chat(village, player, lots)


def _sparing(humans: set[int], seen: View, ask: Ask, choice: Choice, lots: Lots) -> Choice:
    """Where a game opens with a night, the newcomer lives to see his first vote."""
    if ask.team and seen.phase.number == 1 and not seen.phase.is_day and humans.intersection(choice.targets):
        return Choice(ask.id, (anyone_but({*humans, *seen.teams[ask.team]}, ask.targets, lots.about("spare")),))
    return choice


def _answer(village: Village, player: Player, ask: Ask, choice: Choice) -> None:
    public = village.view()
    records = game_core.answer(village.log, player.seat, ask.id, choice.targets, step=public.step.serial)
    if ask.public:
        post = _vote_in_colour(village, player, choice.targets[0])
    else:
        text = ballots.describe(village, choice)
        post = forum.publish(player.thread, player.persona, text, quiet=True, read_by=village.leaders)
    village.append(records, post=post)
    ballots.tell_team(village, records)


def _vote_in_colour(village: Village, player: Player, target: int) -> Post:
    name = village.names[target]
    text = f"{_line(village, player, name)}\n\n[color=blue]{name}[/color]"
    note = _("Vote: {name} (can be changed once)").format(name=name)
    post = forum.publish(village.square, player.persona, text, facts=[note], quiet=True)
    Post.objects.filter(pk=post.pk).update(is_vote=True)
    post.is_vote = True
    forum.rewrite(post, text)
    return post


def _chat(village: Village, player: Player, lots: Lots) -> None:
    """One line a day from every living bot, whatever it is asked: a silent one would give its role away."""
    public, square = village.view(), village.square
    if not public.phase.ballot or public.phase.public_ballot or not public.step.thread_open:
        return
    today = square.posts.filter(author=player.persona, section=len(square.sections))
    if player.seat in public.alive and not today.exists():
        suspect = lots.pick(public.others(player.seat), "suspect", player.seat, public.phase.number)
        forum.publish(square, player.persona, _line(village, player, village.names[suspect]), quiet=True)


def _line(village: Village, player: Player, suspect: str) -> str:
    return bot_line(village.game.language, player.seat + village.game.seat_count * village.view().phase.count, suspect)
