"""How games govern the forum. Each hook finds the game and hands over to the rule that applies."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from forum.markup import Document
from forum.models import Persona, Post, Thread
from forum.policy import NotAllowed, Policy, PostAttempt, PostDecision, PostPreview, ThreadPage
from werewolf.accounts.models import User
from werewolf.games.after_post import EndFarewell, EnterSignup, FollowThread, RecordPublicPost
from werewolf.games.answers import colour_votes, free_votes
from werewolf.games.answers.private_messages import RecordMessage, judge_message
from werewolf.games.conduct import house_rules, post_cap, reactions
from werewolf.games.context import GameContext, load_game, lock_game
from werewolf.games.models import Game, Player
from werewolf.games.pages import thread_pages
from werewolf.games.reading import is_bookmark
from werewolf.games.signup import posting, signups, staff
from werewolf.games.threads.day_talk import why_room_is_closed
from werewolf.games.threads.owners import ThreadKind, owner_of


class GamePolicy(Policy):
    def check_post(self, attempt: PostAttempt) -> PostDecision:
        owner = owner_of(attempt.thread)
        if owner is None:
            if attempt.thread.kind == Thread.Kind.TOPIC:
                house_rules.check_night_ban(attempt.user, attempt.arrived_at)
            return PostDecision()
        context = lock_game(owner.game_id)
        match owner.kind:
            case ThreadKind.SIGNUP:
                return _decide_signup_post(context, attempt)
            case ThreadKind.GAME:
                return _decide_public_post(context, attempt)
            case ThreadKind.SEAT:
                return _decide_private_message(context, attempt)
            case ThreadKind.ROOM:
                _require_membership(attempt)
                if reason := why_room_is_closed(context, context.player_of(attempt.user), attempt.thread):
                    raise NotAllowed(reason)
                return PostDecision()

    def refused(self, attempt: PostAttempt, refusal: NotAllowed) -> None:
        if (owner := owner_of(attempt.thread)) and owner.kind is ThreadKind.GAME:
            colour_votes.pass_on_if_overtaken(owner.game_id, attempt)

    def preview(self, attempt: PostAttempt) -> PostPreview | None:
        owner = owner_of(attempt.thread)
        if owner is None or owner.kind is not ThreadKind.GAME:
            return None
        context = load_game(owner.game_id)
        player = context.player_of(attempt.user)
        if player is None or context.game.is_over:
            return None
        if reason := house_rules.why_silent(context, player, attempt.arrived_at):
            return PostPreview(reason)
        try:
            if not context.has_public_votes:
                post_cap.check(context, player, (), attempt.arrived_at)
                return None
            count = (free_votes if context.has_free_votes else colour_votes).count_post(context, player, attempt)
            post_cap.check(context, player, count.records, attempt.arrived_at)
        except NotAllowed as refusal:
            return PostPreview(_("This post would be refused: {reason}").format(reason=refusal))
        return PostPreview(count.note or _("There is no vote in this post."), is_vote=count.is_vote)

    def check_edit(self, user: User, post: Post, document: Document) -> None:
        if owner := owner_of(post.thread):
            house_rules.check_edit(load_game(owner.game_id), owner, user, post, document)

    def check_reaction(self, user: User, post: Post) -> Persona | None:
        return reactions.check_reaction(user, post)

    def check_new_thread(self, user: User) -> None:
        house_rules.check_night_ban(user, timezone.now())

    def check_conversation(self, sender: User, others: Sequence[User]) -> None:
        house_rules.check_conversation(sender, others)

    def check_profile_change(self, user: User) -> None:
        house_rules.check_profile_change(user)

    def check_name_change(self, user: User) -> None:
        house_rules.check_name_change(user)

    def check_arranging(self, user: User, thread: Thread, change: str) -> None:
        owner = owner_of(thread)
        if owner and lock_game(owner.game_id).game.ended_at is None and change in ("lock", "move"):
            raise NotAllowed(_("Until a game ends its threads stay open and where they are. Its leader can pause it."))

    def arranged(self, user: User, thread: Thread, change: str, detail: str) -> None:
        """A game's threads and opened rooms move together, so that none of it is more readable than the rest."""
        if change == "move" and (owner := owner_of(thread)):
            parts = [str(owner._replace(kind=part)) for part in ThreadKind]
            Thread.objects.filter(owner__in=parts, board__isnull=False).update(board=thread.board)
            Game.objects.filter(pk=owner.game_id).update(board=thread.board)
        elif change == "rename" and (owner := owner_of(thread)):
            staff.follow_title(owner.game_id, thread)

    def extend_page(self, request: HttpRequest, thread: Thread, posts: Sequence[Post]) -> ThreadPage:
        return thread_pages.extend_page(request, thread, posts)


def _decide_signup_post(context: GameContext, attempt: PostAttempt) -> PostDecision:
    posting.check_may_post(context, attempt.user, attempt.arrived_at)
    if wish := signups.read_signup_post(context, attempt):
        return PostDecision(after_post=[EnterSignup(context, attempt.user, wish)])
    return PostDecision()


def _decide_public_post(context: GameContext, attempt: PostAttempt) -> PostDecision:
    if context.has_free_votes and context.player_of(attempt.user):
        free_votes.refuse_if_hammered(context, attempt)
    player = None if context.game.is_over else context.player_of(attempt.user)
    if player is None:
        return _decide_outsider_post(context, attempt)
    if reason := house_rules.why_silent(context, player, attempt.arrived_at):
        raise NotAllowed(reason)
    if player.stage == Player.Stage.FAREWELL:
        house_rules.check_farewell(context, attempt.document)
        return PostDecision(author=player.persona, after_post=[EndFarewell(context, player)])
    count_post = free_votes.count_post if context.has_free_votes else colour_votes.count_for_all_to_read
    count = count_post(context, player, attempt)
    post_cap.check(context, player, count.records, attempt.arrived_at)
    return PostDecision(
        author=player.persona,
        is_vote=count.is_vote,
        spares_rate=count.is_first_vote,
        facts=[count.note] if count.note else [],
        receipt=count.receipt,
        after_post=[RecordPublicPost(context, count.records)],
    )


def _decide_outsider_post(context: GameContext, attempt: PostAttempt) -> PostDecision:
    if context.is_led_by(attempt.user) and not context.game.is_over:
        return PostDecision()
    house_rules.check_night_ban(attempt.user, attempt.arrived_at)
    if context.game.is_over:
        return PostDecision()
    if not (context.house.outsiders_may_bookmark and is_bookmark(attempt.source)):
        raise NotAllowed(house_rules.why_outsiders_are_silent(context))
    return PostDecision(quiet=True, after_post=[FollowThread(attempt.user)])


def _decide_private_message(context: GameContext, attempt: PostAttempt) -> PostDecision:
    _require_membership(attempt)
    player = context.player_of(attempt.user)
    if player is None or context.game.is_over:
        return PostDecision()
    message = judge_message(context, player, attempt)
    return PostDecision(
        spares_rate=message.is_first_answer,
        quiet=message.is_counted,
        read_by=context.leaders if message.is_counted else (),
        after_post=[RecordMessage(context, player, attempt, message)],
    )


def _require_membership(attempt: PostAttempt) -> None:
    """Checks again under the game's lock: the writer may have died or been replaced while the request waited."""
    if not attempt.thread.memberships.filter(persona=attempt.author).exists():
        raise Http404
