"""From the list to the opening story: seats, roles and the start."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from forum import actions as forum
from forum.models import Persona, Post, Thread
from forum.policy import Refusal
from game_core import RULESETS, Pace, Setup
from moderation import cards
from werewolf.accounts.models import User
from werewolf.games import clock, narration, rooms, telling
from werewolf.games.announcing import setup_of
from werewolf.games.history import History
from werewolf.games.keepers import Keeper, Part
from werewolf.games.models import Game, Player
from werewolf.games.signups import card_scopes, lists_of
from werewolf.games.village import Village, lock_village

# A game runs without its leaders: one that is dealt and then left alone starts by itself.
STARTS_AFTER = timedelta(hours=24)


def next_to_be_seated(village: Village) -> list[User]:
    """In order of sign-up. A red card may have come since; reserves who offered only to stand in fill no seat."""
    game, lists = village.game, lists_of(village)
    willing = [each.account for each in lists.playing + lists.reserves if each.wish == each.Wish.JOIN]
    informed = set(game.watchers.filter(knows_secrets=True).values_list("account", flat=True))
    return [
        user
        for user in willing
        if user.is_active
        and user.pk not in informed
        and not village.is_led_by(user)
        and not cards.barring_card(user, card_scopes(game))
    ][: game.seat_count]


def deck_for(village: Village, seats: int) -> tuple[str, ...]:
    """The announced deck; if fewer came than it has seats, the suggestion for that many."""
    game, rules = village.game, RULESETS[village.game.ruleset]
    if seats < rules.min_seats:
        message = _("This game needs at least {least} players, and {count} signed up.")
        raise Refusal(message.format(least=rules.min_seats, count=seats))
    return tuple(game.deck) if seats == game.seat_count else rules.suggest(seats)


@transaction.atomic
def deal(game_id: str) -> Village:
    """Closes the sign-up, seats the players and sends each his role."""
    village = lock_village(game_id)
    game = village.game
    if game.status != Game.Status.SIGNUP:
        raise Refusal(_("The roles have been dealt already."))
    users = next_to_be_seated(village)
    game.deck, game.seat_count = list(deck_for(village, len(users))), len(users)
    personas = personas_for(village, users)
    if game.is_anonymous:
        personas.sort(key=lambda persona: persona.name.casefold())
    seat_and_deal(village, personas)
    _announce(
        village, gettext_lazy("The sign-up is closed and the roles have been sent. You can still sign up as a reserve.")
    )
    return village


def seat_and_deal(village: Village, personas: Sequence[Persona], fixed: Mapping[int, str] | None = None) -> None:
    game = village.game
    kind, keeper = Thread.Kind, str(Keeper(game.pk, Part.SQUARE))
    game.thread = forum.create_thread(kind.TOPIC, game.title, game.board, keeper=keeper)
    for seat, persona in enumerate(personas):
        thread = forum.create_thread(
            kind.ROOM,
            seat_title(village, persona),
            members=[persona, *village.leaders],
            keeper=str(Keeper(game.pk, Part.SEAT)),
        )
        Player.objects.create(game=game, seat=seat, persona=persona, thread=thread)
    village.forget_people()
    _hand_out_roles(village, fixed)


@transaction.atomic
def deal_again(game_id: str, *, reason: str = "") -> None:
    """New roles for the same seats. No move has been made, so the first deal leaves no history."""
    village = _lock_dealt(game_id)
    game = village.game
    rooms.close_team_rooms(village)
    game.log.all().delete()
    game.players.update(has_confirmed=False)
    village.history, game.log_head = History(), ""
    _hand_out_roles(village, again=True)
    _announce(village, gettext_lazy("The leader has dealt again. Your first role no longer counts."), reason)


@transaction.atomic
def start(game_id: str) -> Village:
    """Posts the opening story and sets the first deadline."""
    village = _lock_dealt(game_id)
    game, now = village.game, timezone.now()
    game.status, game.started_at = Game.Status.RUNNING, now
    clock.start_step(village, now if game.is_practice else village.schedule.first_start(now, village.view().step.pace))
    if not game.is_practice:
        cards.game_started(game.pk, card_scopes(game))
    narration.open_game(village)
    rooms.follow_seats(village)
    return village


@transaction.atomic
def deal_on_time(village: Village) -> None:
    """The deal that the leader set a time for. With too few players the list stays open, and he is told."""
    game = village.game
    try:
        village = deal(game.pk)
    except Refusal:
        Game.objects.filter(pk=game.pk).update(deal_at=None, due_at=None)
        _announce(village, gettext_lazy("Too few players have signed up to deal, so the list stays open."))
        telling.alert_leaders(village)
    else:
        village.game.due_at = village.schedule.deadline(timezone.now(), Pace.GAP)
        village.game.save(update_fields=["due_at"])


def confirm_role(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(has_confirmed=True)


def personas_for(village: Village, users: Sequence[User]) -> list[Persona]:
    """The names under which these people take a seat. Aliases are drawn by lot, so they say nothing of the list."""
    game = village.game
    if not game.is_anonymous:
        return [forum.own_persona(user) for user in users]
    taken = {player.persona.name for player in village.players}
    free = [alias for alias in game.aliases if alias not in taken]
    free = free or [f"{alias} {len(taken) + 1}" for alias in game.aliases]
    names = secrets.SystemRandom().sample(free, len(users))
    return [
        Persona.objects.create(account=user, name=name, kind=Persona.Kind.ALIAS)
        for user, name in zip(users, names, strict=True)
    ]


def seat_title(village: Village, persona: Persona) -> str:
    with translation.override(village.game.language):
        return _("{game}: {player} and the leader").format(game=village.game.title, player=persona.name)


def _lock_dealt(game_id: str) -> Village:
    village = lock_village(game_id)
    if village.game.status != Game.Status.DEALT:
        raise Refusal(_("That is only possible between the deal and the opening story."))
    return village


def _hand_out_roles(village: Village, fixed: Mapping[int, str] | None = None, *, again: bool = False) -> None:
    game = village.game
    village.append(game_core.deal(_frozen_setup(village), secrets.token_hex(32), fixed=fixed))
    game.status, game.dealt_names = Game.Status.DEALT, village.names
    game.commitment = game_core.commitment(village.log, village.names)
    game.due_at = None if game.is_practice else timezone.now() + STARTS_AFTER
    game.save()
    rooms.follow_seats(village)
    telling.send_roles(village, village.seated, again=again)


def _frozen_setup(village: Village) -> Setup:
    """An option that names a seat gets the series' last first victim, if he plays and under his own name."""
    game, setup = village.game, setup_of(village.game)
    victim = game.series.first_victim if game.series and not game.is_anonymous else None
    player = village.player_of(victim) if victim else None
    carried = {option.id: player.seat for option in RULESETS[game.ruleset].options if option.names_seat and player}
    return replace(setup, options={**setup.options, **carried})


def _announce(village: Village, text: Promise, reason: str = "") -> None:
    with translation.override(village.game.language):
        facts = [telling.leaders_reason(reason)] if reason else []
        forum.publish(
            village.game.signup_thread, village.game.narrator, str(text), style=Post.Style.NOTICE, facts=facts
        )
