"""Who may be where. Membership of every room follows the seats."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.models import Membership, Persona, Post, Thread
from forum.policy import NotAllowed
from forum.sql import prepared
from game_core import LEADER
from game_core.events import RoomOpened
from game_core.rulesets.composed import situation_of
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game, Player, Room, Watcher
from werewolf.games.threads.owners import ThreadKind, ThreadOwner

Stage = Player.Stage
ONLOOKERS = (Room.GRAVEYARD, Room.SPECTATORS)
UNDONE = "undone-"


def follow_seats(context: GameContext) -> None:
    """Brings each player's stage, and each room's members, into line with the log of a locked game."""
    game = context.game
    for player in context.seated:
        move_to(player, _stage_of(context, player))
    rooms = _follow_teams(context)
    present: dict[str, set[str]] = {thread.pk: set() for thread in rooms.values()}
    for thread_id, persona_id in _memberships(game.pk):
        present[thread_id].add(persona_id)
    nobody: dict[str, list[Persona]] = {key: [] for key in rooms}
    for key, personas in (nobody | _guests(context)).items():
        members = [*personas, *context.leaders]
        if key not in rooms:
            rooms[key] = _open_room(context, key, members)
        elif present[rooms[key].pk] != {persona.pk for persona in members}:
            forum.set_members(rooms[key], members)
    if game.is_over and game.board:
        for key, thread in rooms.items():
            if key not in ONLOOKERS:
                forum.open_to_board(thread, game.board)


def follow_people(context: GameContext) -> None:
    """Updates the threads' members after a seat has changed hands or a leader has joined."""
    context.forget_people()
    for player in context.seated:
        forum.set_members(player.thread, [player.persona, *context.leaders])
    if context.game.log_head:
        follow_seats(context)


def move_to(player: Player, stage: str) -> None:
    if player.stage != stage:
        player.stage = stage
        player.save(update_fields=["stage"])


def close_team_rooms(context: GameContext) -> None:
    """Closes the team rooms before a new deal. What the first teams wrote stays with the leaders."""
    for room in context.game.rooms.exclude(key__in=ONLOOKERS):
        forum.set_members(room.thread, context.leaders)
        room.delete()


@transaction.atomic
def watch(game_id: str, user: User, *, admitted: bool = False) -> Thread:
    """Lets an outsider into the spectators' room. Where it shows the roles, a leader must have `admitted` him."""
    context = lock_game(game_id)
    game = context.game
    if game.status != Game.Status.RUNNING:
        raise NotAllowed(_("The spectators' room is open while the game runs."))
    if any(player.persona.account_id == user.pk for player in context.players):
        raise NotAllowed(_("The spectators' room is for those who do not play."))
    if game.dead_see_roles and not admitted:
        raise NotAllowed(_("In this game the spectators see the roles, so the leader admits them by name."))
    if game.is_anonymous and not admitted and game.signups.filter(account=user).exclude(wish="leave").exists():
        raise NotAllowed(_("In an anonymous game you can be a reserve or a spectator, not both. Leave the list first."))
    knowledge = {"knows_secrets": True} if game.dead_see_roles else {}
    Watcher.objects.update_or_create(game=game, account=user, defaults={"is_spectator": True, **knowledge})
    follow_seats(context)
    return game.rooms.get(key=Room.SPECTATORS).thread


def _follow_teams(context: GameContext) -> dict[str, Thread]:
    """Returns the rooms by key. An undone team's room is set aside, and comes back if the same seats get one again."""
    rooms = {room.key: room for room in _rooms_of(context.game.pk)}
    standing = context.view(LEADER).teams
    latest = {opened.team: key for key, opened in _openings(context)}
    for team, spare_key in latest.items():
        old, new = (spare_key, team) if team in standing else (team, spare_key)
        if old in rooms and new not in rooms:
            room = rooms[new] = rooms.pop(old)
            room.key = new
            room.save(update_fields=["key"])
    return {key: room.thread for key, room in rooms.items()}


def _openings(context: GameContext) -> list[tuple[str, RoomOpened]]:
    """Each time that a team got a room, with the key under which those seats' room is kept while the team is undone."""
    opened = [entry.event for entry in context.view(LEADER).entries if isinstance(entry.event, RoomOpened)]
    return [(f"{UNDONE}{opened.index(each)}", each) for each in opened]


def _stage_of(context: GameContext, player: Player) -> str:
    public = context.view()
    if player.seat in public.alive:
        return Stage.ALIVE
    if public.ended or player.stage == Stage.GONE:
        return Stage.GONE
    if context.is_composed and player.seat in {*(now := situation_of(public)).shooters, now.mayor}:
        return Stage.DYING  # He has a choice to make, and must not hear the dead before it.
    if context.house.farewell_length is None:
        return Stage.GONE
    return Stage.FAREWELL if public.step.thread_open else Stage.DYING


def _guests(context: GameContext) -> dict[str, list[Persona]]:
    """Everyone but the leaders, for each room that there should be."""
    game, seated = context.game, context.seated
    guests = {team: [seated[seat].persona for seat in seats] for team, seats in context.view(LEADER).rooms.items()}
    if game.started_at and not game.is_practice:
        dead = [player.persona for player in seated if player.stage == Stage.GONE]
        playing = {player.persona.account_id for player in context.players}
        spectators = [persona for persona in _spectators(game.pk) if persona.account_id not in playing]
        # The dead know more than a spectator may, unless the spectators know everything anyway.
        guests |= {Room.GRAVEYARD: dead, Room.SPECTATORS: [*spectators, *(dead if game.dead_see_roles else ())]}
    return guests


@prepared
def _rooms_of(game_id: str) -> QuerySet[Room]:
    return Room.objects.filter(game=game_id).select_related("thread")


@prepared
def _memberships(game_id: str) -> QuerySet[Membership, tuple[str, str]]:
    threads = Room.objects.filter(game=game_id).values("thread")
    return Membership.objects.filter(thread__in=threads).values_list("thread", "persona")


@prepared
def _spectators(game_id: str) -> QuerySet[Persona]:
    watching = Watcher.objects.filter(game=game_id, is_spectator=True).values("account")
    return Persona.objects.filter(kind=Persona.Kind.OWN, account__in=watching)


def _open_room(context: GameContext, key: str, members: list[Persona]) -> Thread:
    game = context.game
    with translation.override(game.language):
        welcome = {
            Room.GRAVEYARD: _("Here the dead can talk freely. The living cannot read along."),
            Room.SPECTATORS: _("Here those who watch can talk freely. The living cannot read along."),
        }.get(
            key,
            _("Only the members of this room and the leader can read it, until the game ends and all is revealed."),
        )
        title = f"{game.title}: {room_name(context, key)}"
    thread = forum.create_thread(
        Thread.Kind.ROOM, title, members=members, owner=str(ThreadOwner(game.pk, ThreadKind.ROOM))
    )
    forum.publish(thread, game.narrator, welcome, style=Post.Style.NOTICE, quiet=True, read_by=members)
    Room.objects.create(game=game, key=key, thread=thread)
    return thread


def room_name(context: GameContext, key: str) -> str:
    names = {Room.GRAVEYARD: _("The graveyard"), Room.SPECTATORS: _("The spectators' room")}
    undone = dict(_openings(context)).get(key) if key.startswith(UNDONE) else None
    if undone is None:
        return names.get(key) or context.words.room(key)
    room, members = context.words.room(undone.team), context.words.names(undone.seats)
    return _("{room} ({names}; taken back)").format(room=room, names=members)
