"""Builds the banner and the side panel of a game's threads, from the reader's own view."""

from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from forum.models import Thread
from forum.sql import prepared
from game_core import LEADER, Pace
from werewolf.accounts.models import User
from werewolf.games.conduct.away import may_be_away
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.deadlines.reminders import open_questions
from werewolf.games.models import Game, Player, Room
from werewolf.games.pages.player_list import player_list_of
from werewolf.games.pages.tally import tally_of
from werewolf.games.results import private_results
from werewolf.games.threads import rooms
from werewolf.games.threads.owners import ThreadKind

Context = dict[str, Any]
Rooms = tuple[tuple[str, str], ...]  # Each as its thread and its name.
Owed = tuple[tuple[str, str, str | None], ...]  # Each question, its button, and the thread in which it is answered.


class GameFacts(NamedTuple):
    """As much of a game as the panel's fragments need."""

    pk: str
    thread_id: str | None
    signup_thread_id: str
    is_practice: bool
    has_public_votes: bool


class SeatCard(NamedTuple):
    alias: str
    is_gone: bool
    may_confirm: bool
    glyph: str
    role: str
    side: str
    description: str
    known: tuple[str, ...]
    answers: tuple[str, ...]
    owed: Owed
    has_orders: bool
    misses: int
    rooms: Rooms


def panel(context: GameContext, user: User | AnonymousUser, thread: Thread, kind: ThreadKind) -> Context:
    game, public, player = context.game, context.view(), context.player_of(user)
    is_leader, seated = context.is_led_by(user), None if game.is_over else player
    has_public_votes = context.has_public_votes and game.started_at is not None
    variables: Context = {
        "game": game,
        "game_facts": GameFacts(game.pk, game.thread_id, game.signup_thread_id, game.is_practice, has_public_votes),
        "user": user,
        "thread_kind": kind.name,
        "is_leader": is_leader,
        "seat": seated and seat_card(context, seated, is_discreet=kind is not ThreadKind.SEAT and not game.is_practice),
        "seat_thread_id": seated and seated.thread_id,
        "rooms": _rooms(context, player, is_leader) if game.is_over or is_leader else (),
        "may_be_away": player is not None and may_be_away(context, player),
        "may_watch": user.is_authenticated and not (player or is_leader) and game.status == Game.Status.RUNNING,
    }
    if kind is not ThreadKind.SEAT:
        variables["roster"] = player_list_of(
            context, LEADER if _shows_all_roles(context, thread, kind) else public.viewer
        )
    if kind is ThreadKind.GAME and public.phase.public_ballot and game.status == Game.Status.RUNNING:
        variables["tally"] = tally_of(context, public)
    return variables


def seat_card(context: GameContext, player: Player, *, is_discreet: bool = False) -> SeatCard:
    seen, words, game = context.view(player.seat), context.words, context.game
    role, is_gone = seen.role or "", player.stage == Player.Stage.GONE
    return SeatCard(
        alias=player.persona.name if game.is_anonymous else "",
        is_gone=is_gone,
        may_confirm=player.seat in seen.alive and not player.has_confirmed,
        glyph=words.glyph(role),
        role=capfirst(words.role(role, seen.dealt_role)),
        side=words.side(private_results.own_side(context, seen)),
        description=words.role_description(role),
        known=tuple(private_results.what_is_known(context, seen)),
        answers=tuple(words.receipt(ask, ask.answer.targets) for ask in seen.asks or seen.late_asks if ask.answer),
        owed=(_asked_of_all if is_discreet else owed_by)(context, player),
        has_orders=bool(seen.orders) and game.status == Game.Status.RUNNING,
        misses=len(seen.misses.get(player.seat, ())),
        rooms=_rooms(context, player, is_leader=False) if seen.rooms or is_gone else (),
    )


def owed_by(context: GameContext, player: Player) -> Owed:
    """The questions that wait for this player."""
    if not clock.takes_answers(context):
        return ()
    seen, owed = context.view(player.seat), []
    if seen.phase.is_day and context.game.is_yet_to_open:
        return ()
    for ask in open_questions(seen):
        # This line is not covered, so it names only the question that everyone is asked.
        if ask.id == seen.phase.ballot:
            question, button = str(context.rulebook.asks[ask.id].question), _("Vote")
        else:
            question, button = _("A question is waiting for you"), _("Choose")
        owed.append((question, button, context.game.thread_id if ask.public else player.thread_id))
    return tuple(dict.fromkeys(owed))


def _asked_of_all(context: GameContext, player: Player) -> Owed:
    """What a page that others may glimpse asks of this player. Among the living it is the same for every role."""
    seen, game = context.view(player.seat), context.game
    if player.seat not in seen.alive or seen.step.pace is Pace.SHOT:
        return owed_by(context, player)
    if not clock.takes_answers(context) or (seen.phase.is_day and game.is_yet_to_open):
        return ()
    if seen.phase.ballot and seen.step.pace is Pace.DAY:
        if seen.phase.public_ballot:
            return tuple(each for each in owed_by(context, player) if each[2] == game.thread_id)
        # Not every role has a secret vote, so even whether it has been cast must not show.
        return ((_("Cast or change your secret vote"), _("My vote"), player.thread_id),)
    if seen.step.pace is Pace.NIGHT:
        return ((_("See whether you have something to do tonight"), _("My night"), player.thread_id),)
    return ()


def _rooms(context: GameContext, player: Player | None, is_leader: bool) -> Rooms:
    """The rooms that this reader can enter."""
    game = context.game
    if is_leader:
        keys = {*context.view(LEADER).rooms, *rooms.ONLOOKERS}
    else:
        keys = set(context.view(player.seat).rooms if player else context.view().rooms)
        if player and player.stage == Player.Stage.GONE:
            keys |= set(rooms.ONLOOKERS if game.dead_see_roles else [Room.GRAVEYARD])
    return tuple((thread_id, rooms.room_name(context, key)) for thread_id, key in _all_rooms(game.pk) if key in keys)


@prepared
def _all_rooms(game_id: str) -> QuerySet[Room, tuple[str, str]]:
    return Room.objects.filter(game=game_id).order_by("key").values_list("thread", "key")


def _shows_all_roles(context: GameContext, thread: Thread, kind: ThreadKind) -> bool:
    """Whether this is a room of the dead or the spectators, and the leader lets them see the roles.

    Only their members get this far.
    """
    game = context.game
    return (
        kind is ThreadKind.ROOM
        and game.dead_see_roles
        and game.rooms.filter(thread=thread, key__in=rooms.ONLOOKERS).exists()
    )
