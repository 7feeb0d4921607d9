"""The sign-up thread: the announcement, the list, and under each post how it was read."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.template.context_processors import csrf
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from forum.models import Post
from forum.policy import ThreadPage
from werewolf.games.context import GameContext
from werewolf.games.models import Game, SignupPost
from werewolf.games.signup import signups
from werewolf.games.signup.announcing import describe_deck


def extend_page(request: HttpRequest, context: GameContext, posts: Sequence[Post]) -> ThreadPage:
    game, user, lists = context.game, request.user, signups.lists_of(context)
    is_leader = context.is_led_by(user)
    standing = {
        name: next((each for each in list_ if each.account == user), None) for name, list_ in lists._asdict().items()
    }
    variables = {
        **csrf(request),
        "game": game,
        "user": user,
        "ruleset": context.rulebook.name,
        "deck": describe_deck(context, game.deck),
        "calendar": context.schedule.describe(),
        "leaders": context.leaders,
        "is_leader": is_leader,
        "is_open": game.status == Game.Status.SIGNUP,
        "lists": lists,
        "mine": standing,
        "shows_names": not game.is_anonymous or game.is_over or is_leader,
        "free_seats": game.seat_count - len(lists.playing),
    }
    return ThreadPage(
        banner=[render_to_string("games/panels/signup_banner.html", variables)],
        panel=[render_to_string("games/panels/signup.html", variables)],
        post_notes={} if game.is_anonymous else _post_notes(request, context, posts, variables),
        author_marks={} if game.is_anonymous else {leader.pk: _("leader") for leader in context.leaders},
    )


def _post_notes(
    request: HttpRequest, context: GameContext, posts: Sequence[Post], variables: dict[str, Any]
) -> dict[str, SafeString]:
    game, user, is_leader = context.game, request.user, variables["is_leader"]
    notes = {}
    readings = {each.post_id: each for each in SignupPost.objects.filter(post__in=posts).select_related("signup")}
    for post in posts:
        reading = readings.get(post.pk)
        if reading or (post.style == Post.Style.PLAIN and post.author not in context.leaders and not game.log_head):
            may_undo = reading and signups.can_undo(reading) and (is_leader or post.author.account_id == user.pk)
            note = {"post": post, "reading": reading, "may_undo": may_undo and variables["is_open"]}
            notes[post.pk] = render_to_string("games/panels/signup_note.html", variables | note)
    return notes
