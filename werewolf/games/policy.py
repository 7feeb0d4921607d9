"""How games govern the forum. Each hook finds the game and hands over to the rule that applies."""

from collections.abc import Callable, Sequence
from typing import cast

from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.markup import Document
from forum.models import Post, Thread
from forum.policy import Attempt, Policy, Refusal, ThreadPage
from werewolf.accounts.models import User
from werewolf.games import ballots, colour_votes, conduct, rooms, signups
from werewolf.games.keepers import Part, keeper_of
from werewolf.games.models import Game, Player
from werewolf.games.pages import dressing
from werewolf.games.reading import is_bookmark
from werewolf.games.village import Village, lock_village, village_of

Sequel = Callable[[Post], None] | None  # What is to be written with the post, once it exists.


class GamePolicy(Policy):
    def check_post(self, attempt: Attempt) -> None:
        keeper = keeper_of(attempt.thread)
        if keeper is None:
            if attempt.thread.kind == Thread.Kind.TOPIC:
                conduct.check_night_ban(attempt.user, attempt.arrived_at)
            return
        admit = {Part.SIGNUP: _to_signup, Part.SQUARE: _to_square, Part.SEAT: _to_seat, Part.ROOM: _to_room}
        attempt.carried["sequel"] = admit[keeper.part](lock_village(keeper.game_id), attempt)

    def posted(self, attempt: Attempt, post: Post) -> None:
        if sequel := cast(Sequel, attempt.carried.get("sequel")):
            sequel(post)

    def refused(self, attempt: Attempt, refusal: Refusal) -> None:
        if (keeper := keeper_of(attempt.thread)) and keeper.part is Part.SQUARE:
            colour_votes.pass_on_if_overtaken(keeper.game_id, attempt)

    def preview(self, attempt: Attempt) -> str:
        keeper = keeper_of(attempt.thread)
        if keeper is None or keeper.part is not Part.SQUARE:
            return ""
        village = village_of(keeper.game_id)
        player = village.player_of(attempt.user)
        if player is None or village.game.is_over:
            return ""
        attempt.author = player.persona
        if reason := conduct.why_silent(village, player, attempt.arrived_at):
            return reason
        if not village.house.votes_in_colour:
            return ""
        try:
            count = colour_votes.count_post(village, player, attempt)
        except Refusal as refusal:
            return _("This would come back to you: {reason}").format(reason=refusal)
        attempt.is_vote = count.is_vote
        return count.note or _("This post holds no vote.")

    def check_edit(self, user: User, post: Post, document: Document) -> None:
        if keeper := keeper_of(post.thread):
            conduct.check_edit(village_of(keeper.game_id), keeper, user, post, document)

    def check_new_thread(self, user: User) -> None:
        conduct.check_night_ban(user, timezone.now())

    def check_conversation(self, sender: User, others: Sequence[User]) -> None:
        conduct.check_conversation(sender, others)

    def check_profile_change(self, user: User) -> None:
        conduct.check_profile_change(user)

    def check_arranging(self, user: User, thread: Thread, change: str) -> None:
        keeper = keeper_of(thread)
        if keeper and change in ("lock", "move") and Game.objects.filter(pk=keeper.game_id, ended_at=None).exists():
            raise Refusal(_("Until a game ends its threads stay open and where they are. Its leader can pause it."))

    def arranged(self, user: User, thread: Thread, change: str) -> None:
        """A game's threads and opened rooms move together, so that none of it is more readable than the rest."""
        if change == "move" and (keeper := keeper_of(thread)):
            parts = [str(keeper._replace(part=part)) for part in Part]
            Thread.objects.filter(keeper__in=parts, board__isnull=False).update(board=thread.board)
            Game.objects.filter(pk=keeper.game_id).update(board=thread.board)

    def dress(self, request: HttpRequest, thread: Thread, posts: Sequence[Post], page: ThreadPage) -> None:
        dressing.dress(request, thread, posts, page)


def _to_signup(village: Village, attempt: Attempt) -> Sequel:
    if not (village.is_led_by(attempt.user) or (village.player_of(attempt.user) and not village.game.is_anonymous)):
        conduct.check_night_ban(attempt.user, attempt.arrived_at)
    if wish := signups.read_signup_post(village, attempt):
        return lambda post: signups.enter_signup_post(village, attempt.user, post, wish)
    return None


def _to_square(village: Village, attempt: Attempt) -> Sequel:
    player = None if village.game.is_over else village.player_of(attempt.user)
    if player is None:
        return _from_outside(village, attempt)
    if reason := conduct.why_silent(village, player, attempt.arrived_at):
        raise Refusal(reason)
    attempt.author = player.persona
    if player.stage == Player.Stage.FAREWELL:
        conduct.check_farewell(village, attempt.document)
        return lambda post: _depart(village, player)
    count = colour_votes.count_for_all_to_read(village, player, attempt)
    attempt.is_vote, attempt.spares_rate = count.is_vote, count.is_first_vote
    attempt.facts = [count.note] if count.note else []
    return lambda post: village.append(count.records, post=post)


def _from_outside(village: Village, attempt: Attempt) -> Sequel:
    if village.is_led_by(attempt.user) and not village.game.is_over:
        return None
    conduct.check_night_ban(attempt.user, attempt.arrived_at)
    if village.game.is_over:
        return None
    if not (village.house.outsiders_may_bookmark and is_bookmark(attempt.source)):
        raise Refusal(conduct.why_outsiders_are_silent(village))
    attempt.quiet = True
    return lambda post: forum.follow(attempt.user, attempt.thread)


def _depart(village: Village, player: Player) -> None:
    rooms.move_to(player, Player.Stage.GONE)
    rooms.follow_seats(village)


def _to_seat(village: Village, attempt: Attempt) -> Sequel:
    _to_room(village, attempt)
    player = village.player_of(attempt.user)
    if player is None or village.game.is_over:
        return None
    verdict = ballots.judge_message(village, player, attempt)
    if verdict.is_counted:
        attempt.quiet, attempt.read_by = True, village.leaders
    return lambda post: ballots.record_message(village, player, attempt, post, verdict)


def _to_room(village: Village, attempt: Attempt) -> Sequel:
    """The writer may have died or been replaced while his request waited for the game."""
    if not attempt.thread.memberships.filter(persona=attempt.author).exists():
        raise Http404
    return None
