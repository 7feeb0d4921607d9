"""Closes the sign-up, seats the players and deals their roles."""

import secrets
from collections import Counter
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
from forum.notifications import Kind, notify
from forum.policy import NotAllowed
from game_core import Setup
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.dealing.short_deck import deck_for
from werewolf.games.models import Game, Player, Signup
from werewolf.games.results import private_results
from werewolf.games.signup.signups import lists_of
from werewolf.games.stored_log import History
from werewolf.games.threads import rooms
from werewolf.games.threads.owners import ThreadKind, ThreadOwner

# A game runs without its leaders: one that is dealt and then left alone starts by itself.
STARTS_AFTER = timedelta(hours=24)


def next_to_be_seated(context: GameContext) -> list[User]:
    """Lists who gets a seat, in order of sign-up. Reserves who offered only to stand in fill no seat."""
    game, lists = context.game, lists_of(context)
    willing = [each.account for each in lists.playing + lists.reserves if each.wish == each.Wish.JOIN]
    informed = set(game.watchers.filter(knows_secrets=True).values_list("account", flat=True))
    return [user for user in willing if user.pk not in informed and not context.is_led_by(user)][: game.seat_count]


@transaction.atomic
def deal(game_id: str, *, by_hand: Mapping[str, str] | None = None) -> GameContext:
    """Closes the sign-up, seats the players and sends each his role. `by_hand` gives cards to user names."""
    context = lock_game(game_id)
    game = context.game
    if game.status != Game.Status.SIGNUP:
        raise NotAllowed(_("The roles have been dealt already."))
    users = next_to_be_seated(context)
    game.deck, game.seat_count = list(deck_for(game, len(users))), len(users)
    personas = personas_for(context, users)
    if game.is_anonymous:
        personas.sort(key=lambda persona: persona.name.casefold())
    if by_hand:
        game.seated = _seats_by_hand(context, users, personas, by_hand)
    seat_and_deal(context, personas)
    _tell_those_left_out(game, users)
    post_in_signup_thread(
        context, gettext_lazy("The sign-up is closed and the roles have been sent. You can still sign up as a reserve.")
    )
    return context


def _seats_by_hand(
    context: GameContext, users: Sequence[User], personas: Sequence[Persona], by_hand: Mapping[str, str]
) -> list[tuple[int, str]]:
    seats = {persona.account_id: seat for seat, persona in enumerate(personas)}
    seated = sorted((seats[user.pk], by_hand[user.username]) for user in users if user.username in by_hand)
    if len(seated) < len(by_hand):
        raise NotAllowed(_("Someone for whom you chose a card no longer has a seat. Look over the list again."))
    if too_many := Counter(by_hand.values()) - Counter(context.game.deck):
        cards = ", ".join(map(context.words.role, too_many))
        raise NotAllowed(_("You hand out a card more often than the game has it: {cards}.").format(cards=cards))
    return seated


def _tell_those_left_out(game: Game, seated: Sequence[User]) -> None:
    """The link leads to the list, where each reads why: he is a reserve, or a card keeps him out."""
    for signup in game.signups.filter(wish=Signup.Wish.JOIN).exclude(account__in=seated).select_related("account"):
        with translation.override(signup.account.language):
            subject = _("{game}: the roles have been dealt, and you have no seat.").format(game=game.title)
        notify(signup.account, Kind.MESSAGE, url=game.signup_thread.get_absolute_url(), subject=subject)


def seat_and_deal(context: GameContext, personas: Sequence[Persona], fixed: Mapping[int, str] | None = None) -> None:
    game = context.game
    kind, owner = Thread.Kind, str(ThreadOwner(game.pk, ThreadKind.GAME))
    game.thread = forum.create_thread(kind.TOPIC, game.title, game.board, owner=owner)
    for seat, persona in enumerate(personas):
        thread = forum.create_thread(
            kind.ROOM,
            seat_title(context, persona),
            members=[persona, *context.leaders],
            owner=str(ThreadOwner(game.pk, ThreadKind.SEAT)),
        )
        Player.objects.create(game=game, seat=seat, persona=persona, thread=thread)
    context.forget_people()
    _hand_out_roles(context, fixed)


@transaction.atomic
def deal_again(game_id: str, *, reason: str = "") -> None:
    """Deals new roles to the same seats. No move has been made, so the first deal leaves no history."""
    context = lock_dealt(game_id)
    game = context.game
    rooms.close_team_rooms(context)
    game.log.all().delete()
    game.players.update(has_confirmed=False)
    context.history, game.log_head = History(), ""
    _hand_out_roles(context, again=True)
    post_in_signup_thread(
        context, gettext_lazy("The leader has dealt again. Your first role no longer counts."), reason
    )


def personas_for(context: GameContext, users: Sequence[User]) -> list[Persona]:
    """The names under which these people take a seat. Aliases are drawn by lot, so they say nothing of the list."""
    game = context.game
    if not game.is_anonymous:
        return [forum.own_persona(user) for user in users]
    taken = {player.persona.name for player in context.players}
    free = [alias for alias in game.aliases if alias not in taken]
    free = free or [f"{alias} {len(taken) + 1}" for alias in game.aliases]
    names = secrets.SystemRandom().sample(free, len(users))
    return [
        Persona.objects.create(account=user, name=name, kind=Persona.Kind.ALIAS)
        for user, name in zip(users, names, strict=True)
    ]


def seat_title(context: GameContext, persona: Persona) -> str:
    with translation.override(context.game.language):
        return _("{game}: {player} and the leader").format(game=context.game.title, player=persona.name)


def lock_dealt(game_id: str) -> GameContext:
    context = lock_game(game_id)
    if context.game.status != Game.Status.DEALT:
        raise NotAllowed(_("That is only possible between the deal and the opening story."))
    return context


def _hand_out_roles(context: GameContext, fixed: Mapping[int, str] | None = None, *, again: bool = False) -> None:
    game = context.game
    context.append(game_core.deal(_frozen_setup(context), secrets.token_hex(32), fixed=fixed))
    game.status, game.dealt_names = Game.Status.DEALT, context.names
    game.commitment = game_core.commitment(context.log, context.names)
    game.due_at = None if game.is_practice else timezone.now() + STARTS_AFTER
    game.save()
    rooms.follow_seats(context)
    private_results.send_roles(context, context.seated, again=again)


def _frozen_setup(context: GameContext) -> Setup:
    """Adds the seat of the series' last first victim to the setup, if he plays and under his own name."""
    game, setup = context.game, context.game.setup
    victim = game.series.first_victim if game.series and not game.is_anonymous else None
    player = context.player_of(victim) if victim else None
    option = context.rulebook.first_victim_option
    carried = {option: player.seat} if option and player else {}
    return replace(setup, options={**setup.options, **carried})


def post_in_signup_thread(context: GameContext, text: Promise, reason: str = "") -> None:
    with translation.override(context.game.language):
        facts = [private_results.leaders_reason(reason)] if reason else []
        forum.publish(
            context.game.signup_thread, context.game.narrator, str(text), style=Post.Style.NOTICE, facts=facts
        )
