"""Decides which running games a report is tied to.

Who plays in an anonymous game is never looked at: a seal that came and went with that would give it away.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model

from forum.models import Persona, Post, Thread
from moderation.models import Report
from moderation.rights import may_moderate
from moderation.secrets import RunningGame, secrets

if TYPE_CHECKING:
    from forum.users import User


def seals_for(reporter: User, post: Post, *, tells_secret: bool = False) -> dict[RunningGame, bool]:
    """Gives the games whose players must not see this report, and for each whether the report is one of its secrets."""
    thread = post.thread
    if game := secrets().game_of(thread):
        return {game: tells_secret or game.anonymous or thread.board_id is None}
    is_private = thread.board_id is None
    if not (is_private or tells_secret) and may_moderate(reporter):
        return {}  # A moderator acts on a post that all can read.
    people = _people(reporter, post)
    known = _open_games_of(people)
    running = secrets().running_games() if is_private or tells_secret else []
    if tells_secret:
        # With no player in sight, it is hearsay about any game.
        return {game: True for game in running if game.anonymous or game in known or not known}
    led = {game for each in people for game in secrets().games_led_by(each)}
    anonymous = {game: game in led for game in running if game.anonymous}
    return anonymous | {game: is_private and count > 1 for game, count in known.items()}


def may_name_reporter(report: Report) -> bool:
    """Says whether moderators may see the reporter's account, which in an anonymous game would unmask an alias."""
    game = secrets().game_of(report.post.thread)
    return not (game and game.anonymous)


def _people(reporter: User, post: Post) -> set[User]:
    thread = post.thread
    names = Persona.objects.filter(memberships__thread=thread) if thread.kind == Thread.Kind.CONVERSATION else []
    accounts = [each.account_id for each in (post.author, *names) if each.kind == Persona.Kind.OWN]
    return {reporter, *get_user_model().objects.filter(pk__in=accounts)}


def _open_games_of(people: set[User]) -> Counter[RunningGame]:
    """Counts how many of these people play in or lead each game that is not anonymous."""
    games = (game for each in people for game in {*secrets().games_of(each), *secrets().games_led_by(each)})
    return Counter(game for game in games if not game.anonymous)
