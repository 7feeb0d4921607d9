"""What a game adds to the pages of its threads."""

from collections.abc import Hashable, Sequence

from django.http import HttpRequest
from django.template.context_processors import csrf
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from forum.ids import random_id
from forum.models import Post, Thread
from forum.pages.fragments import fragment
from forum.policy import PostLink, ThreadPage
from werewolf.games import conduct
from werewolf.games.keepers import Part, keeper_of
from werewolf.games.models import Game, Player
from werewolf.games.pages import panels, signup
from werewolf.games.village import Village, village_of


def dress(request: HttpRequest, thread: Thread, posts: Sequence[Post], page: ThreadPage) -> None:
    keeper = keeper_of(thread)
    if keeper is None:
        if thread.kind == Thread.Kind.CONVERSATION:
            _dress_conversation(request, thread, page)
        return
    village = village_of(keeper.game_id)
    if keeper.part is Part.SIGNUP:
        signup.dress(request, village, posts, page)
        return
    player = village.player_of(request.user)
    page.author_marks |= _marks(village)
    page.banner = render_to_string("games/panels/banner.html", panels.banner(village, thread, keeper.part))
    context = panels.panel(village, request.user, thread, keeper.part)
    page.panel = render_to_string("games/panels/game.html", context | {"csrf_token": _token(request)})
    if keeper.part is Part.SQUARE:
        _dress_square(request, village, player, page)
    elif keeper.part is Part.SEAT:
        _dress_seat(request, village, player, page)
    elif player and player.stage == Player.Stage.ALIVE and not village.game.is_over:
        page.composer = fragment("games/panels/team_room.html", private_thread_id=player.thread_id)


def _dress_square(request: HttpRequest, village: Village, player: Player | None, page: ThreadPage) -> None:
    game = village.game
    if village.house.votes_in_colour:
        page.post_links.append(PostLink(_("The tally at this post"), "games:tally_at"))
    if game.is_over or village.is_led_by(request.user):
        return
    page.editable = game.allows_editing and player is not None and player.stage == Player.Stage.ALIVE
    facts: dict[str, Hashable] = {"step": village.view().step.serial}
    if player is None and village.house.outsiders_may_bookmark:
        facts["hint"] = conduct.why_outsiders_are_silent(village)
    elif player is None:
        page.closed = conduct.why_outsiders_are_silent(village)
    elif reason := conduct.why_silent(village, player, timezone.now()):
        page.closed, page.closed_for_good = reason, player.stage == Player.Stage.GONE
    elif player.stage == Player.Stage.FAREWELL:
        hint = _("You are dead. You may write one farewell, of up to {limit} characters.")
        facts["hint"] = hint.format(limit=village.house.farewell_length)
    elif village.house.votes_in_colour:
        facts["names"] = tuple(village.names[seat] for seat in village.view().alive if seat != player.seat)
    else:
        facts["private_thread_id"] = player.thread_id
    page.composer = fragment("games/panels/composer.html", **facts)


def _dress_seat(request: HttpRequest, village: Village, player: Player | None, page: ThreadPage) -> None:
    page.editable = player is None
    if player is None or village.game.is_over:
        return
    page.composer = format_html('<input type="hidden" name="step" value="{}">', village.view().step.serial)
    context = panels.picker(village, player) | {"csrf_token": _token(request), "token": random_id()}
    page.before_composer = render_to_string("games/panels/picker.html", context)


def _dress_conversation(request: HttpRequest, thread: Thread, page: ThreadPage) -> None:
    others = thread.memberships.exclude(persona__account=request.user.pk).values("persona__account")
    seats = Player.objects.filter(
        persona__account=request.user.pk, game__status__in=Game.LIVE, game__leaders__in=others
    ).exclude(stage=Player.Stage.REPLACED)
    if players := list(seats.select_related("game").distinct().order_by("game__announced_at")):
        page.composer += render_to_string("games/panels/not_here.html", {"players": players})


def _marks(village: Village) -> dict[str, str]:
    marks = {leader.pk: _("leader") for leader in village.leaders}
    dead, replaced = _("dead"), _("replaced")
    for player in village.players:
        if player.stage != Player.Stage.ALIVE:
            marks[player.persona_id] = replaced if player.stage == Player.Stage.REPLACED else dead
    return marks


def _token(request: HttpRequest) -> object:
    """Lazy, so that a page without a form sets no cookie."""
    return csrf(request)["csrf_token"]
