"""Prods players who do not post, and then asks the leader to replace them, or removes them.

It goes by posts in the game thread alone. Whatever else a player does or leaves undone may hang on his role.
"""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Count, Max
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

import game_core
from forum.models import Persona, Post
from werewolf.games.answers import private_messages
from werewolf.games.context import GameContext, lock_game
from werewolf.games.deadlines import daytime, holds
from werewolf.games.models import Game, Player, Ruling
from werewolf.games.results import news, private_results, progress
from werewolf.operations.outages import Availability, availability
from werewolf.rulebook.schedules import HOUR, duration

logger = logging.getLogger(__name__)


class Silence(NamedTuple):
    player: Player
    since: datetime  # It lies ahead while he is away.
    last_post_at: datetime

    @property
    def prodded_at(self) -> datetime | None:
        """When he was prodded for this silence."""
        at = self.player.prodded_at
        return at if at and at > self.since else None

    @property
    def is_reported(self) -> bool:
        return self.player.overdue_at is not None and self.player.overdue_at > self.since


def chase_idlers() -> None:
    games = Game.objects.filter(status=Game.Status.RUNNING, clock=Game.Clock.TICKING, daytime__isnull=False)
    for game in games:
        try:
            if any(_due(GameContext(game), availability())):  # Mostly nothing is, and then no post waits for a lock.
                _chase(game.pk)
        except (OperationalError, InterfaceError):
            raise  # The database is at fault, not this game.
        except Exception:
            logger.exception("The idlers of game %s could not be chased", game.pk)


def silences(context: GameContext) -> list[Silence]:
    """Since when each living player has not posted though he could, longest first."""
    if context.house.idlers == "nothing":
        return []
    posts = Post.objects.filter(thread=context.game.thread_id)
    by_phase = posts.values_list("author", "section").annotate(Count("pk"), Max("created_at")).order_by("section")
    latest = {author: (section, count, at) for author, section, count, at in by_phase}
    found = []
    for player in context.seated:
        if player.stage != Player.Stage.ALIVE or player.persona.kind == Persona.Kind.BOT:
            continue
        section, count, last_post_at = latest.get(player.persona_id, (0, 0, player.seated_at))
        since = last_post_at
        if context.house.post_cap and count >= context.house.post_cap:  # The cap excuses the rest of that phase.
            later = posts.filter(section__gt=section).order_by("number").values_list("created_at", flat=True)
            since = later.first() or timezone.now()
        found.append(Silence(player, max(since, player.excused_until or since), last_post_at))
    return sorted(found, key=lambda silence: silence.since)


def _due(context: GameContext, site: Availability) -> tuple[list[Player], list[Player]]:
    """Returns who is to be prodded now, and who has let his prod run out."""
    if not daytime.is_daytime(context, timezone.now()):
        return [], []
    house, quiet, overdue = context.house, [], []
    # A post that has arrived may still be waiting in some web process.
    until = min([timezone.now(), *(uptime.settled_until for uptime in site.running)])
    for silence in silences(context):
        idle = daytime.daytime_between(context, silence.prodded_at or silence.since, until, site.outages)
        if silence.prodded_at is None:
            if idle >= timedelta(hours=house.prod_after_hours):
                quiet.append(silence.player)
        elif house.idlers != "prod" and not silence.is_reported and idle >= timedelta(hours=house.hours_after_prod):
            overdue.append(silence.player)
    return quiet, overdue


@transaction.atomic
def _chase(game_id: str) -> None:
    context = lock_game(game_id)
    quiet, overdue = _due(context, availability())
    for player in quiet:
        _prod(context, player)
    if not overdue:
        return
    living = len(context.view().alive)
    if context.house.idlers == "eliminate" and not holds.are_too_many(context.game, len(overdue), living):
        _remove(context, overdue)
        private_results.alert_leaders(context, news.IDLER_REMOVED)
    else:
        Player.objects.filter(pk__in=[player.pk for player in overdue]).update(overdue_at=timezone.now())
        private_results.alert_leaders(context, news.IDLER)


def _prod(context: GameContext, player: Player) -> None:
    player.prods, player.prodded_at = player.prods + 1, timezone.now()
    player.save(update_fields=["prods", "prodded_at"])
    if user := context.accounts.get(player.seat):
        with translation.override(user.language):
            post = private_results.notice(context, player, _prod_text(context))
        private_results.announce(
            context, news.news_for(context, [user], news.PROD, post.get_absolute_url(), player.thread)
        )


def _prod_text(context: GameContext) -> str:
    text = _(
        "[b]A prod:[/b] you have not posted for a while. Please [url={thread}]write in the game thread[/url], "
        "or [url={away}]say that you are away[/url]."
    ).format(thread=context.game_thread.get_absolute_url(), away=reverse("games:away", args=[context.game.pk]))
    sequel = {
        "replace": _("You have {time} of daytime for that. Then the leader is asked to replace you."),
        "eliminate": _("You have {time} of daytime for that. Then you are removed from the game."),
    }.get(context.house.idlers, "")
    return f"{text} {sequel.format(time=duration(context.house.hours_after_prod * HOUR))}".strip()


def _remove(context: GameContext, players: list[Player]) -> None:
    game, step = context.game, context.view().step.serial
    with translation.override(game.language):
        reason = _("no post after a prod (house rule).")
        for player in players:
            public = context.view()
            # The one before him may have taken a lover along, or ended the day or the game.
            if public.ended or public.step.serial != step or player.seat not in public.alive:
                continue
            Ruling.objects.create(
                game=game,
                leader=game.narrator,
                kind="remove",
                phase=public.phase.number,
                seat=player.seat,
                text=_("{name} was removed for not posting.").format(name=player.persona.name),
                reason=reason,
            )
            records = game_core.remove(context.log, player.seat)
            progress.advance(context, records, leader=game.narrator, reason=reason)
            private_messages.tell_team(context, records)
        progress.close_if_answered(context)
