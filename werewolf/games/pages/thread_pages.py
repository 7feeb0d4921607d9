"""What a game adds to the pages of its threads."""

from collections.abc import Hashable, Sequence

from django.http import HttpRequest
from django.template.context_processors import csrf
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from forum.ids import random_id
from forum.models import Post, Thread
from forum.pages.fragments import fragment
from forum.pages.parts import address
from forum.policy import PostLink, ThreadPage
from werewolf.games.answers.picker import picker
from werewolf.games.conduct import house_rules, post_cap
from werewolf.games.conduct.reactions import why_no_reactions
from werewolf.games.context import GameContext, load_game
from werewolf.games.models import Game, Player
from werewolf.games.pages import panels, signup
from werewolf.games.pages.banner import banner
from werewolf.games.pages.free_vote_control import FreeVoteControl, free_vote_control
from werewolf.games.pages.status_bar import status_bar
from werewolf.games.pages.vote_control import VoteControl, final_marks, vote_control
from werewolf.games.threads.day_talk import why_room_is_closed
from werewolf.games.threads.owners import ThreadKind, ThreadOwner, owner_of

Control = VoteControl | FreeVoteControl | None


def extend_page(request: HttpRequest, thread: Thread, posts: Sequence[Post]) -> ThreadPage:
    owner = owner_of(thread)
    if owner is None:
        return _for_conversation(request, thread) if thread.kind == Thread.Kind.CONVERSATION else ThreadPage()
    context = load_game(owner.game_id)
    rulebook, player = context.rulebook, context.player_of(request.user)
    common = ThreadPage(
        description="" if request.user.is_authenticated else f"{rulebook.name}: {rulebook.pitch}",
        language="" if owner.kind is ThreadKind.SEAT else context.game.language,
        uncounted_owner=_uncounted_owner(context, owner.kind, player),
    )
    if owner.kind is ThreadKind.SIGNUP:
        rest = common.merged_with(ThreadPage(reactions=context.game.is_over))
        return signup.extend_page(request, context, posts).merged_with(rest)
    variables = panels.panel(context, request.user, thread, owner.kind)
    control = _control(request, context, player) if owner.kind is ThreadKind.GAME else None
    variables |= _ballot(context, control)
    page = ThreadPage(
        reactions=context.game.is_over or not why_no_reactions(context, owner.kind, player, timezone.now()),
        author_marks=_marks(context),
        post_notes=final_marks(context, posts),
        banner=banner(context, thread, owner.kind),
        status=[status_bar(context, thread.pk, variables)],
        panel=[render_to_string("games/panels/game.html", variables | {"csrf_token": _token(request)})],
    ).merged_with(common)
    if owner.kind is ThreadKind.GAME:
        return page.merged_with(_for_game_thread(request, context, player, control))
    if owner.kind is ThreadKind.SEAT:
        return page.merged_with(_for_seat_thread(request, context, player))
    return page.merged_with(_for_team_room(context, player, thread))


def _uncounted_owner(context: GameContext, kind: ThreadKind, player: Player | None) -> str:
    """On a page that others may glimpse, the header's counts must not show who has a team room."""
    is_public = kind in (ThreadKind.SIGNUP, ThreadKind.GAME)
    has_secrets = player is not None and player.stage != Player.Stage.GONE and not context.game.is_over
    return str(ThreadOwner(context.game.pk, ThreadKind.ROOM)) if is_public and has_secrets else ""


def _control(request: HttpRequest, context: GameContext, player: Player | None) -> Control:
    if player is None or player.stage != Player.Stage.ALIVE or context.game.is_over or not context.has_public_votes:
        return None
    if house_rules.why_silent(context, player, timezone.now()):
        return None
    return (free_vote_control if context.has_free_votes else vote_control)(request, context, player)


def _ballot(context: GameContext, control: Control) -> dict[str, object]:
    """What the panel needs for a vote that is sent without a text."""
    if control is None or (control.is_final if isinstance(control, VoteControl) else not control.options):
        return {"has_ballot": False}
    template = "games/panels/free_ballot.html" if context.has_free_votes else "games/panels/ballot.html"
    return {
        "has_ballot": True,
        "ballot": fragment(template, control=control, step=context.view().step.serial),
        "ballot_url": address("games:answer", context.game.pk),
        "token": random_id(),
    }


def _for_game_thread(request: HttpRequest, context: GameContext, player: Player | None, control: Control) -> ThreadPage:
    game = context.game
    links = [PostLink(_("The tally at this post"), "games:tally_at")] if context.has_public_votes else []
    if game.is_over or context.is_led_by(request.user):
        return ThreadPage(post_links=links)
    closed, closed_for_good = "", False
    facts: dict[str, Hashable] = {"step": context.view().step.serial}
    if player is None and context.house.outsiders_may_bookmark:
        facts["hint"] = house_rules.why_outsiders_are_silent(context)
    elif player is None:
        closed = house_rules.why_outsiders_are_silent(context)
    elif reason := house_rules.why_silent(context, player, timezone.now()):
        closed, closed_for_good = reason, player.stage == Player.Stage.GONE
    elif player.stage == Player.Stage.FAREWELL:
        hint = _("You are dead. You may write one farewell, of up to {limit} characters.")
        facts["hint"] = hint.format(limit=context.house.farewell_length)
    elif context.has_free_votes:
        facts["free_vote"] = control
    elif context.house.votes_in_colour:
        facts["control"] = control
    else:
        facts["private_thread_id"] = player.thread_id
    return ThreadPage(
        composer=[fragment("games/panels/composer.html", **facts)],
        hint=post_cap.describe(context, player, timezone.now()) if player and not closed else "",
        closed=closed,
        closed_for_good=closed_for_good,
        post_links=links,
        editable=game.allows_editing and player is not None and player.stage == Player.Stage.ALIVE,
    )


def _for_seat_thread(request: HttpRequest, context: GameContext, player: Player | None) -> ThreadPage:
    if player is None or context.game.is_over:
        return ThreadPage(editable=player is None)
    variables = picker(context, player) | {"csrf_token": _token(request), "token": random_id()}
    return ThreadPage(
        before_composer=[render_to_string("games/panels/picker.html", variables)],
        composer=[fragment("games/panels/composer.html", step=context.view().step.serial)],
        editable=False,
    )


def _for_team_room(context: GameContext, player: Player | None, thread: Thread) -> ThreadPage:
    if player is None or player.stage != Player.Stage.ALIVE or context.game.is_over:
        return ThreadPage()
    if reason := why_room_is_closed(context, player, thread):
        return ThreadPage(closed=reason, editable=False)
    return ThreadPage(composer=[fragment("games/panels/team_room.html", private_thread_id=player.thread_id)])


def _for_conversation(request: HttpRequest, thread: Thread) -> ThreadPage:
    others = thread.memberships.exclude(persona__account=request.user.pk).values("persona__account")
    seats = Player.objects.filter(
        persona__account=request.user.pk, game__status__in=Game.LIVE, game__leaders__in=others
    ).exclude(stage=Player.Stage.REPLACED)
    if players := list(seats.select_related("game").distinct().order_by("game__announced_at")):
        return ThreadPage(composer=[render_to_string("games/panels/not_here.html", {"players": players})])
    return ThreadPage()


def _marks(context: GameContext) -> dict[str, str]:
    marks = {leader.pk: _("leader") for leader in context.leaders}
    dead, replaced = _("dead"), _("replaced")
    for player in context.players:
        if player.stage != Player.Stage.ALIVE:
            marks[player.persona_id] = replaced if player.stage == Player.Stage.REPLACED else dead
    return marks


def _token(request: HttpRequest) -> object:
    """Lazy, so that a page without a form sets no cookie."""
    return csrf(request)["csrf_token"]
