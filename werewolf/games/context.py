"""A game with its log and its people: what every page and action works on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.contrib.auth.models import AnonymousUser
from django.db import DEFAULT_DB_ALIAS
from django.db.models import F, FilteredRelation, Q, QuerySet
from django.shortcuts import get_object_or_404

import game_core
from forum.access import checked_id, may_read
from forum.models import Persona, Post, Thread
from forum.sql import execute, prepared
from game_core import PUBLIC, Record, Ruleset, View, Viewer, rules_for
from game_core.rulesets.composed import Composed
from game_core.rulesets.composed.night import REVIEW
from werewolf.accounts.models import User
from werewolf.games.models import Game, LogEntry, Player
from werewolf.games.stored_log import History, history_of, keep
from werewolf.rulebook import HouseRules, Rulebook, Wording, rulebook_for
from werewolf.rulebook.schedules import Schedule

LEADERS_FIELDS = ("id", "account_id", "name", "kind")


class GameContext:
    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def rules(self) -> Ruleset:
        return rules_for(self.game.setup)

    @cached_property
    def rulebook(self) -> Rulebook:
        return rulebook_for(self.game)

    @cached_property
    def house(self) -> HouseRules:
        return HouseRules.from_json(self.game.house_rules)

    @property
    def is_composed(self) -> bool:
        return self.game.ruleset == Composed.id

    @property
    def has_free_votes(self) -> bool:
        """Whether votes are typed in the game thread, and can change freely."""
        return self.is_composed and self.game.options.get("ballot") != "secret"

    @property
    def has_public_votes(self) -> bool:
        return self.house.votes_in_colour or self.has_free_votes

    @property
    def takes_rulings(self) -> bool:
        return self.is_composed or bool(self.game.options.get("review"))

    @property
    def is_under_review(self) -> bool:
        """Whether the night's answers are in, and its dawn waits for the leader."""
        return self.game.status == Game.Status.RUNNING and self.view().step.id == REVIEW

    @cached_property
    def history(self) -> History:
        return history_of(self.game)

    @property
    def log(self) -> game_core.GameLog:
        """The whole log, for moves. It holds every secret, so pages and messages use `view`."""
        return self.history.log

    def view(self, viewer: Viewer = PUBLIC) -> View:
        return self.history.view(viewer)

    @property
    def game_thread(self) -> Thread:
        """The game thread, which exists from the deal on."""
        assert self.game.thread is not None
        return self.game.thread

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule.from_json(self.game.calendar)

    @cached_property
    def players(self) -> list[Player]:
        """Everyone who has or had a seat."""
        players = _players(self.game.pk)
        for player in players:
            player._state.fields_cache["game"] = self.game
        return players

    @cached_property
    def seated(self) -> list[Player]:
        """The present occupants, so that `seated[seat]` is that seat's."""
        return [player for player in self.players if player.stage != Player.Stage.REPLACED]

    @cached_property
    def names(self) -> list[str]:
        return [player.persona.name for player in self.seated]

    @property
    def former_names(self) -> dict[str, str]:
        """The name of each replaced player, with that of his seat's present occupant."""
        return {
            each.persona.name: self.names[each.seat] for each in self.players if each.stage == Player.Stage.REPLACED
        }

    @cached_property
    def leaders(self) -> list[Persona]:
        return _leaders(self.game.pk)

    @cached_property
    def accounts(self) -> dict[int, User]:
        """The account in each seat that has one."""
        users = {user.pk: user for user in _accounts(self.game.pk)}
        return {player.seat: users[player.persona.account_id] for player in self.seated if player.persona.account_id}

    @property
    def words(self) -> Wording:
        return Wording(self.game, self.names)

    def player_of(self, user: User | AnonymousUser) -> Player | None:
        account_id = user.pk
        return next((each for each in self.seated if account_id and each.persona.account_id == account_id), None)

    def is_led_by(self, user: User | AnonymousUser) -> bool:
        return any(leader.account_id == user.pk for leader in self.leaders)

    def forget_people(self) -> None:
        """Drops the cached players and leaders, after they have changed."""
        for name in ("players", "seated", "names", "leaders", "accounts"):
            vars(self).pop(name, None)

    def append(
        self, records: Sequence[Record], *, post: Post | None = None, leader: Persona | None = None, reason: str = ""
    ) -> None:
        """Stores records of a locked game. For any that open a step or must be told, use `progress.advance`."""
        if not records:
            return
        entries = LogEntry.objects.bulk_create(
            LogEntry(
                game=self.game,
                position=position,
                record=game_core.encode(record),
                post=post,
                leader=leader,
                reason=reason,
            )
            for position, record in enumerate(records, len(self.history.post_ids))
        )
        self.history = self.history.extended(entries[-1].pk, records, [entry.post_id for entry in entries])
        self.game.log_head = self.history.head
        execute("UPDATE games_game SET log_head = %s WHERE id = %s", self.game.log_head, self.game.pk)
        keep(self.game, self.history)

    def point_at(self, post: Post, since: int) -> None:
        """Names the post that announced the records from `since` on, in the transaction that stored them."""
        LogEntry.objects.filter(game=self.game, position__gte=since).update(post=post)
        earlier = self.history.post_ids[:since]
        self.history = replace(self.history, post_ids=earlier + (post.pk,) * (len(self.log.records) - since))
        keep(self.game, self.history)


def visible_games(user: User | AnonymousUser) -> QuerySet[Game]:
    return Game.objects.filter(may_read(user, "signup_thread__"))


def get_game(user: User | AnonymousUser, game_id: str) -> GameContext:
    """Fetches a game for a reader. One that he may not read gives the same 404 as one that does not exist."""
    return GameContext(get_object_or_404(visible_games(user), pk=checked_id(game_id)))


def lock_game(game_id: str) -> GameContext:
    """Locks the game until the transaction ends. Take this lock before that of any of its threads."""
    return _only(_locked_games(game_id))


def load_game(game_id: str) -> GameContext:
    """Fetches a game without checking rights, for a reader who has been let into one of its threads."""
    rows = _game_by_leader(game_id)
    context = _only(rows)
    leaders = [[vars(row)[f"leader_{field}"] for field in LEADERS_FIELDS] for row in rows]
    context.leaders = [Persona.from_db(DEFAULT_DB_ALIAS, LEADERS_FIELDS, values) for values in leaders if values[0]]
    return context


def _only(games: list[Game]) -> GameContext:
    if not games:
        raise Game.DoesNotExist
    return GameContext(games[0])


@prepared
def _game_by_leader(game_id: str) -> QuerySet[Game]:
    """A row for each leader, which spares every page a query."""
    own = FilteredRelation("leaders__personas", condition=Q(leaders__personas__kind=Persona.Kind.OWN))
    fields = {f"leader_{field}": F(f"own__{field}") for field in LEADERS_FIELDS}
    return Game.objects.filter(pk=game_id).annotate(own=own).annotate(**fields).order_by("leader_name")


@prepared
def _locked_games(game_id: str) -> QuerySet[Game]:
    return Game.objects.select_for_update(no_key=True).filter(pk=game_id)


@prepared
def _players(game_id: str) -> QuerySet[Player]:
    return Player.objects.filter(game=game_id).select_related("persona")


@prepared
def _leaders(game_id: str) -> QuerySet[Persona]:
    return Persona.objects.filter(account__led_games=game_id, kind=Persona.Kind.OWN).order_by("name")


@prepared
def _accounts(game_id: str) -> QuerySet[User]:
    return User.objects.filter(personas__players__game=game_id)
