"""The home page: the answers that a member owes, and the games that he could join."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from forum.pages.lists import unread_count
from moderation.cards import red_cards
from moderation.rights import may_lead
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, visible_games
from werewolf.games.models import Game, Player, Signup
from werewolf.games.pages.panels import owed_by
from werewolf.games.signup.signups import lists_of
from werewolf.rulebook import RULEBOOKS, Wording, rulebook_for

NEVER = datetime.max.replace(tzinfo=UTC)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    wants_in = Q(signups__wish=Signup.Wish.JOIN)
    games = list(
        visible_games(user)
        .filter(ended_at=None, is_practice=False)
        .annotate(
            has_cards=Exists(red_cards().filter(subject__signups__game=OuterRef("pk"))),
            joined=Count("signups", filter=wants_in),
            mine=Count("signups", filter=Q(signups__account=user.pk or 0) & ~Q(signups__wish=Signup.Wish.LEAVE)),
        )
        .order_by("-announced_at", "title")
    )
    for game in games:
        if game.has_cards and not game.is_live:  # Rare, and only the list itself knows whom a card keeps out.
            lists = lists_of(GameContext(game))
            game.joined = len(lists.playing)
            game.mine = sum(each.account == user for each in lists.playing + lists.reserves)
    seats = _seats(user) if user.is_authenticated else []
    led = _led(user) if user.is_authenticated else []
    own = {each["game"].pk for each in seats} | {game.pk for game in led}
    others = [(game, rulebook_for(game)) for game in games if not (game.is_live and game.pk in own)]
    variables = {
        "seats": seats,
        "led": led,
        "open": [each for each in others if not each[0].is_live],
        "running": [each for each in others if each[0].is_live],
        "rulebooks": RULEBOOKS.values(),
        "may_lead": user.is_authenticated and may_lead(user),
    }
    return render(request, "games/home.html", variables)


def _led(user: User) -> list[Game]:
    games = visible_games(user).filter(leaders=user, ended_at=None).annotate(unread=unread_count(user, "thread"))
    return list(games.order_by("announced_at"))


def _seats(user: User) -> list[dict[str, Any]]:
    """Lists a member's seats: whatever is owed first, the nearest deadline on top."""
    players = Player.objects.filter(persona__account=user, game__status__in=Game.LIVE).exclude(
        stage=Player.Stage.REPLACED
    )
    players = players.annotate(unread=unread_count(user, "game__thread"))
    seats = [_seat(player) for player in players.select_related("game").order_by("game__announced_at")]
    return sorted(seats, key=lambda seat: (not seat["owed"], seat["game"].deadline or NEVER))


def _seat(player: Player) -> dict[str, Any]:
    context = GameContext(player.game)
    seen, words = context.view(player.seat), Wording(player.game)
    return {
        "game": player.game,
        "player": player,
        "phase": words.phase(seen.phase),
        "awaits_result": seen.step.pace == "gap",
        "is_alive": player.seat in seen.alive,
        "owed": owed_by(context, player),
    }
