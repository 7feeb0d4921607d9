"""The sign-up thread: the announcement, the list, and under each post how it was read."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.template.context_processors import csrf
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from forum.models import Post
from forum.pages.fragments import fragment
from forum.policy import NotAllowed, ThreadPage
from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.games.models import Game, Signup, SignupPost
from werewolf.games.signup import signups
from werewolf.games.signup.announcing import describe_setup

Wish = Signup.Wish


def extend_page(request: HttpRequest, context: GameContext, posts: Sequence[Post]) -> ThreadPage:
    game, user, lists = context.game, request.user, signups.lists_of(context)
    is_leader = context.is_led_by(user)
    standing = {
        name: next((each for each in list_ if each.account == user), None) for name, list_ in lists._asdict().items()
    }
    own = game.signups.filter(account=user).first() if user.is_authenticated else None
    obstacle = _obstacle(context, user)
    variables = {
        "obstacle": obstacle,
        "wishes": _wishes_open_to(context, user, own, obstacle),
        **csrf(request),
        "game": game,
        "user": user,
        "ruleset": context.rulebook.name,
        "pitch": context.rulebook.pitch,
        "deck": describe_setup(context),
        "calendar": context.schedule.describe(),
        "leaders": context.leaders,
        "is_leader": is_leader,
        "is_open": game.status == Game.Status.SIGNUP,
        "lists": lists,
        "mine": standing,
        "shows_names": not game.is_anonymous or game.is_over or is_leader,
        "free_seats": game.seat_count - len(lists.playing),
    }
    is_invited = not obstacle and not is_leader and (own is None or own.wish == Wish.LEAVE)
    return ThreadPage(
        banner=[render_to_string("games/panels/signup_banner.html", variables)],
        panel=[render_to_string("games/panels/signup.html", variables)],
        status=[_status_bar(game, len(lists.playing), may_join=is_invited)],
        post_notes={} if game.is_anonymous else _post_notes(context, posts, own, variables),
        author_marks={} if game.is_anonymous else {leader.pk: _("leader") for leader in context.leaders},
    )


def _status_bar(game: Game, taken: int, *, may_join: bool) -> SafeString:
    is_open = game.status == Game.Status.SIGNUP
    seats = _("%(taken)s of %(seats)s seats taken") % {"taken": taken, "seats": game.seat_count}
    return fragment(
        "games/panels/status_bar.html",
        phase=_("Sign-up"),
        hint=seats if is_open else "",
        action=(_("Join in"), "#sheet") if is_open and may_join else None,
    )


def _obstacle(context: GameContext, user: User | AnonymousUser) -> str:
    """Why this reader cannot get a seat, for his eyes only."""
    if not user.is_authenticated or context.game.is_over or context.is_led_by(user) or context.player_of(user):
        return ""
    try:
        signups.check_may_play(context, user)
    except NotAllowed as refusal:
        return str(refusal)
    return ""


def _wishes_open_to(context: GameContext, user: User | AnonymousUser, own: Signup | None, obstacle: str) -> list[str]:
    """What this reader could change his wish to."""
    if not user.is_authenticated or context.game.is_over or context.is_led_by(user) or context.player_of(user):
        return []
    present = own.wish if own else Wish.LEAVE
    if obstacle:
        possible = [Wish.LEAVE]
    elif context.game.status == Game.Status.SIGNUP:
        possible = list(Wish)
    else:
        possible = [Wish.RESERVE if present == Wish.LEAVE else Wish.LEAVE]
    return [wish for wish in possible if wish != present]


def _post_notes(
    context: GameContext, posts: Sequence[Post], own: Signup | None, variables: dict[str, Any]
) -> dict[str, SafeString]:
    game, user, is_leader = context.game, variables["user"], variables["is_leader"]
    notes = {}
    readings = {each.post_id: each for each in SignupPost.objects.filter(post__in=posts).select_related("signup")}
    for post in posts:
        reading, is_own = readings.get(post.pk), user.is_authenticated and post.author.account_id == user.pk
        is_open_to_doubt = is_own and (not reading or reading.is_undone) and signups.may_speak_for(game, post, own)
        offered = variables["wishes"] if is_open_to_doubt else []
        is_chat = post.style == Post.Style.PLAIN and post.author not in context.leaders
        if reading or offered or (is_chat and not game.log_head):
            may_undo = reading and signups.can_undo(reading) and (is_leader or is_own) and variables["is_open"]
            note = {"post": post, "reading": reading, "may_undo": may_undo, "wishes": offered}
            notes[post.pk] = render_to_string("games/panels/signup_note.html", variables | note)
    return notes
