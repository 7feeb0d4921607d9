"""Keeps the sign-up list: who wants to play, in order, and who waits in reserve."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from forum.models import Post
from forum.policy import NotAllowed, PostAttempt
from moderation.cards import barring_card, barring_cards
from moderation.suspensions import suspended_among
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game, Signup, SignupPost
from werewolf.games.reading.signups import read_signup_by

Wish = Signup.Wish


class Lists(NamedTuple):
    playing: list[Signup]
    reserves: list[Signup]
    withdrawn: list[Signup]


def lists_of(context: GameContext) -> Lists:
    """The lists as everyone may see them. A red card or a suspension keeps someone off them while it lasts."""
    game = context.game
    signups = list(game.signups.filter(turn__gt=0).select_related("account"))
    waiting = [each for each in signups if each.wish != Wish.LEAVE]
    accounts = [] if game.is_over else [each.account_id for each in waiting]
    barred = {*barring_cards(accounts, card_scopes(game), game.pk), *suspended_among(accounts)}
    waiting = [each for each in waiting if each.account.is_active and each.account_id not in barred]
    if game.status == Game.Status.SIGNUP:
        playing = [each for each in waiting if each.wish == Wish.JOIN][: game.seat_count]
    else:
        playing = [each for each in signups if context.player_of(each.account)]
    reserves = [each for each in waiting if each not in playing]
    return Lists(playing, reserves, [each for each in signups if each.wish == Wish.LEAVE and each not in playing])


def card_scopes(game: Game) -> list[str]:
    """Where a red card keeps someone out of this game, the narrowest first."""
    return [f"{kind}:{key}" for kind, key in (("series", game.series_id), ("board", game.board_id)) if key]


def check_may_play(context: GameContext, user: User) -> None:
    game = context.game
    if context.is_led_by(user):
        raise NotAllowed(_("A leader cannot play in their own game."))
    if any(player.persona.account_id == user.pk for player in context.players):
        raise NotAllowed(_("Someone who has had a seat in this game cannot take another."))
    if game.watchers.filter(account=user, knows_secrets=True).exists():
        raise NotAllowed(_("Someone who may see this game's secrets cannot play in it."))
    if game.is_anonymous and game.watchers.filter(account=user, is_spectator=True).exists():
        raise NotAllowed(_("A spectator cannot be a replacement in an anonymous game: the others would see who left."))
    if card := barring_card(user, card_scopes(game), game.pk):
        raise NotAllowed(card.explanation)
    if suspended_among([user.pk]):
        raise NotAllowed(_("A suspended account cannot take a seat."))


@transaction.atomic
def sign_up(game_id: str, user: User, wish: str, post_id: str = "") -> None:
    """Enters a wish. With one of his posts that was not read as one, it gets the place of that post's time."""
    context = lock_game(game_id)
    game = context.game
    _check(context, user, wish)
    if not post_id:
        _enter(game, user, _as_granted(game, wish), timezone.now())
        return
    post = game.signup_thread.posts.filter(pk=post_id, author__account=user).first()
    signup = game.signups.filter(account=user).first()
    if post and _as_granted(game, wish) == (signup and signup.wish):
        return
    if post is None or not may_speak_for(game, post, signup):
        raise NotAllowed(_("That post can no longer change the list. Use the buttons beside the list."))
    enter_signup_post(context, user, post, _as_granted(game, wish))


def may_speak_for(game: Game, post: Post, signup: Signup | None) -> bool:
    """Whether its writer can still say what a post meant: not once he has changed his wish since."""
    return not (game.is_anonymous or game.is_over) and (signup is None or signup.listed_at <= post.created_at)


def read_signup_post(context: GameContext, attempt: PostAttempt) -> str | None:
    """What a post in the sign-up thread asks for. A wish that cannot be granted sends the post back, in private."""
    game, user = context.game, attempt.user
    if game.is_over or context.is_led_by(user):
        return None
    is_listed = game.signups.filter(account=user).exclude(wish=Wish.LEAVE).exists()
    wish = read_signup_by(
        attempt.source, language=game.language, is_listed=is_listed, follows_a_join=_ends_on_a_join(game)
    )
    if wish and game.is_anonymous:
        raise NotAllowed(
            _("This game is anonymous, and this post would show whether you play. Use the button instead.")
        )
    if not wish or (context.player_of(user) and wish != Wish.LEAVE.value):
        return None
    _check(context, user, wish)
    return _as_granted(game, str(wish))


def _ends_on_a_join(game: Game) -> bool:
    """Whether a "me too" can only mean joining: it would follow a sign-up, or the announcement."""
    last = game.signup_thread.posts.latest("number")
    return last.number == 1 or SignupPost.objects.filter(post=last, wish=Wish.JOIN, is_undone=False).exists()


def _as_granted(game: Game, wish: str) -> str:
    """After the deal, someone who wants to play can only be a reserve."""
    return Wish.RESERVE if wish == Wish.JOIN and game.status != Game.Status.SIGNUP else wish


def enter_signup_post(context: GameContext, user: User, post: Post, wish: str) -> None:
    before = context.game.signups.filter(account=user, turn__gt=0).first()
    if before is None and wish == Wish.LEAVE:
        return
    signup = _enter(context.game, user, wish, post.created_at)
    SignupPost.objects.filter(post=post).delete()
    SignupPost.objects.create(
        post=post,
        signup=signup,
        wish=wish,
        turn=signup.turn,
        previous_wish=before.wish if before else "",
        previous_turn=before.turn if before else 0,
        previous_listed_at=before.listed_at if before else context.game.announced_at,
    )


def can_undo(reading: SignupPost) -> bool:
    """Whether this post can be undone: only the one that made the list what it is now."""
    changed_it = reading.wish != reading.previous_wish
    return changed_it and not reading.is_undone and reading.turn == reading.signup.turn


@transaction.atomic
def undo_signup_post(game_id: str, user: User, post_id: str) -> None:
    context = lock_game(game_id)
    reading = SignupPost.objects.select_related("signup").filter(signup__game=game_id, post=post_id).first()
    if reading is None or not (reading.signup.account_id == user.pk or context.is_led_by(user)):
        raise NotAllowed(_("Only its author or a leader can undo how a post was read."))
    signup = reading.signup
    if not can_undo(reading) or context.game.is_over or context.player_of(signup.account):
        raise NotAllowed(_("This can no longer be undone."))
    if reading.previous_wish in (Wish.JOIN, Wish.RESERVE):
        check_may_play(context, signup.account)
    signup.wish, signup.turn = reading.previous_wish or Wish.LEAVE, reading.previous_turn
    signup.listed_at = reading.previous_listed_at
    signup.save()
    reading.is_undone = True
    reading.save()


def note_rules_read(game: Game, user: User) -> None:
    """Records that someone has read the rules. He may not have signed up, so this can make a row that is on no list."""
    Signup.objects.update_or_create(
        game=game,
        account=user,
        defaults={"has_read_rules": True},
        create_defaults={"has_read_rules": True, "wish": Wish.LEAVE, "turn": 0},
    )


def _check(context: GameContext, user: User, wish: str) -> None:
    if context.game.is_over:
        raise NotAllowed(_("This game is over."))
    if context.player_of(user):
        raise NotAllowed(_("You have a seat in this game. If you cannot go on, write to the leader."))
    if wish != Wish.LEAVE:
        check_may_play(context, user)


def _enter(game: Game, user: User, wish: str, at: datetime) -> Signup:
    signup, _is_new = Signup.objects.get_or_create(game=game, account=user, defaults={"wish": Wish.LEAVE, "turn": 0})
    # A reserve who was only too late for a seat keeps his place in the queue.
    is_reserve_already = wish == Wish.RESERVE and signup.wish == Wish.JOIN and game.status != Game.Status.SIGNUP
    if is_reserve_already:
        signup.wish = wish
        signup.save()
    elif signup.wish != wish:
        signup.listed_at = at
        signup.wish, signup.turn = wish, (game.signups.aggregate(last=Max("turn"))["last"] or 0) + 1
        signup.save()
    return signup
