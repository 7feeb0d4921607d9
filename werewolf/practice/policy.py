"""What a practice game adds to its threads."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from forum.models import Persona, Post, Thread
from forum.policy import Policy, PostAttempt, ThreadPage
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.games.threads.owners import ThreadKind, owner_of
from werewolf.practice import bots


class PracticePolicy(Policy):
    """It comes after the games' own policy, and builds on what that has done."""

    def posted(self, attempt: PostAttempt, post: Post) -> None:
        # The hunter's shot closes its step by itself, and the bots have the next one to answer.
        if attempt.thread.kind == Thread.Kind.ROOM and (game := _practice_game(attempt.thread)):
            bots.take_turns(GameContext(game))

    def extend_page(self, request: HttpRequest, thread: Thread, posts: Sequence[Post], page: ThreadPage) -> None:
        if not (game := _practice_game(thread)):
            return
        for author in {post.author for post in posts if post.author.kind == Persona.Kind.BOT}:
            page.author_marks[author.pk] = ", ".join(filter(None, [_("bot"), page.author_marks.get(author.pk)]))
        context = {"game": game, "user": request.user, "csrf_token": get_token(request)}
        page.before_composer += render_to_string("practice/panel.html", context)


def _practice_game(thread: Thread) -> Game | None:
    owner = owner_of(thread)
    if owner is None or thread.board_id or owner.kind is ThreadKind.SIGNUP:
        return None
    return Game.objects.filter(pk=owner.game_id, is_practice=True).first()
