"""What a practice game adds to its threads."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from forum.models import Persona, Post, Thread
from forum.policy import Policy, PostAttempt, PostDecision, ThreadPage
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.games.threads.owners import ThreadKind, owner_of
from werewolf.practice import bots


class LetBotsAnswer:
    """Gives the bots their turn after a post: the hunter's shot closes its step, and they have the next to answer."""

    def run(self, post: Post) -> None:
        if game := _practice_game(post.thread):
            bots.take_turns(GameContext(game))


class PracticePolicy(Policy):
    """Adds the bots and the practice panel. It is listed after `GamePolicy`, whose steps must run first."""

    def check_post(self, attempt: PostAttempt) -> PostDecision:
        return PostDecision(after_post=[LetBotsAnswer()] if attempt.thread.kind == Thread.Kind.ROOM else [])

    def extend_page(self, request: HttpRequest, thread: Thread, posts: Sequence[Post]) -> ThreadPage:
        if not (game := _practice_game(thread)):
            return ThreadPage()
        kind = (owner := owner_of(thread)) and owner.kind.name
        is_game_thread = thread.pk == game.thread_id
        context = {"game": game, "user": request.user, "thread_kind": kind, "csrf_token": get_token(request)}
        return ThreadPage(
            author_marks={post.author_id: _("bot") for post in posts if post.author.kind == Persona.Kind.BOT},
            before_posts=[render_to_string("practice/first_words.html", context)] if is_game_thread else [],
            before_composer=[render_to_string("practice/panel.html", context | {"id": "move-on"})],
            audience=_("A practice game: only you can see it."),
            way_back=(_("Practise against bots"), reverse("practice:start")) if is_game_thread else None,
        )


def _practice_game(thread: Thread) -> Game | None:
    owner = owner_of(thread)
    if owner is None or thread.board_id or owner.kind is ThreadKind.SIGNUP:
        return None
    return Game.objects.filter(pk=owner.game_id, is_practice=True).first()
