"""Creates the demo's accounts and plays for them, by posts and messages, as people do."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from django.utils import translation

from forum import actions as forum
from forum.models import Allowance, Board, Post, Thread
from game_core import Ask, Choice, Lots, bot_choices
from werewolf.accounts.actions import create_account
from werewolf.accounts.models import User
from werewolf.demo.clock import PastClock
from werewolf.games.answers import free_votes, receipts
from werewolf.games.context import GameContext, lock_game
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Game, Player
from werewolf.games.results import progress
from werewolf.games.signup import announcing, signups
from werewolf.rulebook import Schedule
from werewolf.rulebook.aliases import bot_line

LOG_INS = ("leader", "player", "moderator")
OTHER_NAMES = (
    "Hazel", "Old Tom", "Juniper", "Mirabel", "Fennel", "Crowfoot", "Zoë", "Barnaby", "Thistle", "Wren_88", "Oskar",
    "Marigold", "Nettle", "Pimpernel", "Rowan", "Sorrel", "Tansy", "Ulric", "Vesper", "Willow", "Yarrow",
)  # fmt: skip
LATEST_RESULT = timedelta(hours=3)


class DemoPlayers:
    def __init__(self, now: datetime, clock: PastClock) -> None:
        self.now = now
        self._clock = clock
        self._turn = count()
        zone = Schedule().zone
        self.leader = create_account("leader", time_zone=zone, is_leader=True)
        self.player = create_account("player", time_zone=zone)
        self.moderator = create_account("moderator", time_zone=zone, is_moderator=True)
        self.others = [create_account(name, time_zone=zone) for name in OTHER_NAMES]
        self.board: Board = forum.first_board()

    def go_back(self, **duration: float) -> None:
        self._clock.now = self.now - timedelta(**duration)
        Allowance.objects.all().delete()  # What was spent on a later day would count as spent all at once.

    def post(self, user: User, thread: Thread, text: str, fields: Mapping[str, str] | None = None) -> Post:
        self._clock.now += timedelta(seconds=100 + 37 * (next(self._turn) % 4))
        with translation.override(user.language):
            return forum.reply(user, Thread.objects.get(pk=thread.pk), text, fields=fields)

    def announce(self, schedule: Schedule, **fields: Any) -> Game:
        return announcing.announce(self.leader, Game(board=self.board, calendar=schedule.to_json(), **fields))

    def begin(self, game: Game, users: Sequence[User], role: str | None = None) -> None:
        """Signs these people up, deals and starts. The first of them gets `role`."""
        for user in users:
            signups.sign_up(game.pk, user, "join")
            signups.note_rules_read(game, user)
        context = lock_game(game.pk)
        seating.seat_and_deal(context, seating.personas_for(context, users), {0: role} if role else None)
        for player in context.seated:
            starting.confirm_role(player)
        starting.start(game.pk)

    def play(self, game: Game, phases: int | None = None) -> None:
        """Plays to the end, or for this many phases and into the next, in which `player` lives and has yet to act."""
        while not (context := lock_game(game.pk)).game.is_over:
            number = context.view().phase.number
            is_current = phases is not None and number > phases
            self._act(context, spared=context.player_of(self.player) if phases else None, is_current=is_current)
            if is_current:
                return
            self._close(context, is_last=number == phases)

    def _act(self, context: GameContext, *, spared: Player | None, is_current: bool) -> None:
        game, public = context.game, context.view()
        lots = Lots(game.commitment, "demo")
        for place, seat in enumerate(lots.shuffled(range(game.seat_count), "order", public.step.serial)):
            if lock_game(game.pk).view().step.serial != public.step.serial:
                return  # A majority has ended the day.
            player, seen = context.seated[seat], context.view(seat)
            if is_current and (player == spared or place % 3 == 2):
                continue
            asks = {ask.id: ask for ask in seen.asks}
            choices = [_sparing(choice, asks[choice.ask], spared) for choice in bot_choices(seen, lots)]
            for choice in choices:
                self._answer(context, player, choice, in_public=asks[choice.ask].public)
            talks = public.step.thread_open and seat in public.alive and not public.phase.public_ballot
            if talks and place % 4 == 0:
                suspect = context.names[lots.pick(public.others(seat), "suspect", seat, public.step.serial)]
                self.post(
                    context.accounts[seat], context.game_thread, bot_line(game.language, next(self._turn), suspect)
                )

    def _answer(self, context: GameContext, player: Player, choice: Choice, *, in_public: bool) -> None:
        user = context.accounts[player.seat]
        if in_public and context.has_free_votes:
            line = bot_line(context.game.language, next(self._turn), context.names[choice.targets[0]])
            self.post(user, context.game_thread, free_votes.with_vote(context, line, choice))
        elif in_public:
            name, colour = context.names[choice.targets[0]], "red" if player.seat % 3 == 0 else "blue"
            line = bot_line(context.game.language, next(self._turn), name)
            self.post(user, context.game_thread, f"{line}\n\n[color={colour}]{name}[/color]")
        else:
            fields = {"ask": choice.ask, "targets": ",".join(map(str, choice.targets))}
            self.post(user, player.thread, receipts.describe(context, choice), fields)

    def _close(self, before: GameContext, *, is_last: bool) -> None:
        context = lock_game(before.game.pk)
        step, due_at = context.view().step, context.game.due_at
        if due_at is None or step.serial != before.view().step.serial:
            return  # A shot has closed its own step.
        publishes = step.pace == "gap" or context.has_public_votes
        # The last result is recent, so that the phase which it opens is still open.
        self._clock.now = max(due_at, self.now - LATEST_RESULT if is_last and publishes else self._clock.now)
        progress.close_step(context)


def _sparing(choice: Choice, ask: Ask, spared: Player | None) -> Choice:
    if spared is None or spared.seat not in choice.targets:
        return choice
    others = [target for target in ask.targets if target != spared.seat and target not in choice.targets]
    return Choice(choice.ask, tuple(others[0] if target == spared.seat else target for target in choice.targets))
