"""How games govern the forum. Each hook finds the game and hands over to the rule that applies."""

from collections.abc import Callable, Sequence
from typing import cast

from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.markup import Document
from forum.models import Post, Thread
from forum.policy import NotAllowed, Policy, PostAttempt, ThreadPage
from werewolf.accounts.models import User
from werewolf.games.answers import colour_votes, private_messages
from werewolf.games.conduct import house_rules
from werewolf.games.context import GameContext, load_game, lock_game
from werewolf.games.models import Game, Player
from werewolf.games.pages import thread_pages
from werewolf.games.reading import is_bookmark
from werewolf.games.signup import signups
from werewolf.games.threads import rooms
from werewolf.games.threads.owners import ThreadKind, owner_of

Sequel = Callable[[Post], None] | None  # What is to be written with the post, once it exists.


class GamePolicy(Policy):
    def check_post(self, attempt: PostAttempt) -> None:
        owner = owner_of(attempt.thread)
        if owner is None:
            if attempt.thread.kind == Thread.Kind.TOPIC:
                house_rules.check_night_ban(attempt.user, attempt.arrived_at)
            return
        admit = {
            ThreadKind.SIGNUP: _to_signup,
            ThreadKind.GAME: _to_game_thread,
            ThreadKind.SEAT: _to_seat,
            ThreadKind.ROOM: _to_room,
        }
        attempt.carried["sequel"] = admit[owner.kind](lock_game(owner.game_id), attempt)

    def posted(self, attempt: PostAttempt, post: Post) -> None:
        if sequel := cast(Sequel, attempt.carried.get("sequel")):
            sequel(post)

    def refused(self, attempt: PostAttempt, refusal: NotAllowed) -> None:
        if (owner := owner_of(attempt.thread)) and owner.kind is ThreadKind.GAME:
            colour_votes.pass_on_if_overtaken(owner.game_id, attempt)

    def preview(self, attempt: PostAttempt) -> str:
        owner = owner_of(attempt.thread)
        if owner is None or owner.kind is not ThreadKind.GAME:
            return ""
        context = load_game(owner.game_id)
        player = context.player_of(attempt.user)
        if player is None or context.game.is_over:
            return ""
        attempt.author = player.persona
        if reason := house_rules.why_silent(context, player, attempt.arrived_at):
            return reason
        if not context.house.votes_in_colour:
            return ""
        try:
            count = colour_votes.count_post(context, player, attempt)
        except NotAllowed as refusal:
            return _("This would come back to you: {reason}").format(reason=refusal)
        attempt.is_vote = count.is_vote
        return count.note or _("This post holds no vote.")

    def check_edit(self, user: User, post: Post, document: Document) -> None:
        if owner := owner_of(post.thread):
            house_rules.check_edit(load_game(owner.game_id), owner, user, post, document)

    def check_new_thread(self, user: User) -> None:
        house_rules.check_night_ban(user, timezone.now())

    def check_conversation(self, sender: User, others: Sequence[User]) -> None:
        house_rules.check_conversation(sender, others)

    def check_profile_change(self, user: User) -> None:
        house_rules.check_profile_change(user)

    def check_arranging(self, user: User, thread: Thread, change: str) -> None:
        owner = owner_of(thread)
        if owner and change in ("lock", "move") and Game.objects.filter(pk=owner.game_id, ended_at=None).exists():
            raise NotAllowed(_("Until a game ends its threads stay open and where they are. Its leader can pause it."))

    def arranged(self, user: User, thread: Thread, change: str) -> None:
        """A game's threads and opened rooms move together, so that none of it is more readable than the rest."""
        if change == "move" and (owner := owner_of(thread)):
            parts = [str(owner._replace(kind=part)) for part in ThreadKind]
            Thread.objects.filter(owner__in=parts, board__isnull=False).update(board=thread.board)
            Game.objects.filter(pk=owner.game_id).update(board=thread.board)

    def extend_page(self, request: HttpRequest, thread: Thread, posts: Sequence[Post], page: ThreadPage) -> None:
        thread_pages.extend_page(request, thread, posts, page)


def _to_signup(context: GameContext, attempt: PostAttempt) -> Sequel:
    if not (context.is_led_by(attempt.user) or (context.player_of(attempt.user) and not context.game.is_anonymous)):
        house_rules.check_night_ban(attempt.user, attempt.arrived_at)
    if wish := signups.read_signup_post(context, attempt):
        return lambda post: signups.enter_signup_post(context, attempt.user, post, wish)
    return None


def _to_game_thread(context: GameContext, attempt: PostAttempt) -> Sequel:
    player = None if context.game.is_over else context.player_of(attempt.user)
    if player is None:
        return _from_outside(context, attempt)
    if reason := house_rules.why_silent(context, player, attempt.arrived_at):
        raise NotAllowed(reason)
    attempt.author = player.persona
    if player.stage == Player.Stage.FAREWELL:
        house_rules.check_farewell(context, attempt.document)
        return lambda post: _depart(context, player)
    count = colour_votes.count_for_all_to_read(context, player, attempt)
    attempt.is_vote, attempt.spares_rate = count.is_vote, count.is_first_vote
    attempt.facts = [count.note] if count.note else []
    return lambda post: context.append(count.records, post=post)


def _from_outside(context: GameContext, attempt: PostAttempt) -> Sequel:
    if context.is_led_by(attempt.user) and not context.game.is_over:
        return None
    house_rules.check_night_ban(attempt.user, attempt.arrived_at)
    if context.game.is_over:
        return None
    if not (context.house.outsiders_may_bookmark and is_bookmark(attempt.source)):
        raise NotAllowed(house_rules.why_outsiders_are_silent(context))
    attempt.quiet = True
    return lambda post: forum.follow(attempt.user, attempt.thread)


def _depart(context: GameContext, player: Player) -> None:
    rooms.move_to(player, Player.Stage.GONE)
    rooms.follow_seats(context)


def _to_seat(context: GameContext, attempt: PostAttempt) -> Sequel:
    _to_room(context, attempt)
    player = context.player_of(attempt.user)
    if player is None or context.game.is_over:
        return None
    decision = private_messages.judge_message(context, player, attempt)
    if decision.is_counted:
        attempt.quiet, attempt.read_by = True, context.leaders
    return lambda post: private_messages.record_message(context, player, attempt, post, decision)


def _to_room(context: GameContext, attempt: PostAttempt) -> Sequel:
    """The writer may have died or been replaced while his request waited for the game."""
    if not attempt.thread.memberships.filter(persona=attempt.author).exists():
        raise Http404
    return None
