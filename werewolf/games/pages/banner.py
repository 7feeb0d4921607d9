"""The banner over a game's threads. It is the same for every reader, so it is rendered once a minute."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from forum.models import Thread
from forum.pages.fragments import filled, fragment
from forum.pages.parts import address
from werewolf.games.context import GameContext
from werewolf.games.threads.owners import ThreadKind


class BannerFacts(NamedTuple):
    """As much of a game as the banner and its deadline show."""

    status: str
    clock: str
    deadline: datetime | None
    opens_at: datetime | None
    is_yet_to_open: bool
    is_practice: bool
    banner_id: str | None
    minutes_left: int | None  # Not shown: it renews the countdown that a reader without JavaScript sees.


def banner(context: GameContext, thread: Thread, kind: ThreadKind) -> list[SafeString]:
    game, public, words, now = context.game, context.view(), context.words, timezone.now()
    facts = BannerFacts(
        str(game.status),
        str(game.clock),
        game.deadline,
        game.opens_at,
        game.is_yet_to_open,
        game.is_practice,
        game.banner_id,
        (game.deadline - now) // timedelta(minutes=1) if game.deadline else None,
    )
    sky = fragment(
        "games/panels/banner.html",
        game=facts,
        way_back="" if kind is ThreadKind.GAME else _way_back(context),
        ruleset=str(context.rulebook.name),
        heading=game.title if kind is ThreadKind.GAME else thread.title,
        is_day=public.phase.is_day and not game.is_over,
        phase=words.phase(public.phase),
        step="" if public.step.pace in ("day", "night") else words.step(public.step),
        awaits_result=public.step.pace == "gap",
        victory=words.victory(public.winning_side) if public.ended else "",
    )
    return [sky, filled("games/parts/server_time.html", {"now": str(int(now.timestamp()))})]


def _way_back(context: GameContext) -> str:
    game = context.game
    if game.thread_id is None or game.is_practice:
        return game.get_absolute_url()
    return f"{address('forum:thread', game.thread_id)}?unread=1"
