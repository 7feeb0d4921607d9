"""Opening a game for sign-up, and changing it until the deal."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

import game_core
from forum import actions as forum
from forum import rates
from forum.actions.boards import check_title_is_free
from forum.models import Persona, Post, Thread
from forum.policy import NotAllowed, policies
from game_core import SetupError
from moderation.rights import may_lead
from werewolf.accounts.models import User
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game
from werewolf.games.threads.owners import ThreadKind, ThreadOwner
from werewolf.rulebook import rulebook_for
from werewolf.rulebook.rulesets.composed.names import ROLE_NAMES

CHANGEABLE_AFTER_DEAL = {"title", "setting", "story_wait_minutes"}


@transaction.atomic
def announce(leader: User, game: Game) -> Game:
    """Saves a new, unsaved game and opens its sign-up thread."""
    if not may_lead(leader):
        raise NotAllowed(_("On this site only people chosen by the administrator may lead a game."))
    for policy in policies():
        policy.check_new_thread(leader)
    rates.spend(leader, "post")
    persona = forum.own_persona(leader)
    context = create_game(game)
    game.leaders.add(leader)
    with translation.override(game.language):
        invitation = _invitation(context)
    forum.publish(game.signup_thread, persona, invitation, style=Post.Style.STORY, read_by=[persona])
    return game


def create_game(game: Game) -> GameContext:
    """Saves a new game with its house rules, its narrator and an empty sign-up thread."""
    _check(game)
    game.house_rules = rulebook_for(game).usual_house_rules.to_json() | game.house_rules
    with translation.override(game.language):
        game.narrator = Persona.objects.create(name=_("Narrator"), kind=Persona.Kind.NARRATOR)
        owner = str(ThreadOwner(game.pk, ThreadKind.SIGNUP))
        game.signup_thread = forum.create_thread(Thread.Kind.TOPIC, _signup_title(game), game.board, owner=owner)
    game.due_at = game.deal_at
    game.save(force_insert=True)
    return GameContext(game)


@transaction.atomic
def amend(game_id: str, changes: Mapping[str, Any]) -> Game:
    """Sets these fields of an announced game."""
    context = lock_game(game_id)
    game = context.game
    changed = {name for name, value in changes.items() if getattr(game, name) != value}
    if game.status != Game.Status.SIGNUP and changed - CHANGEABLE_AFTER_DEAL:
        raise NotAllowed(_("The roles have been dealt, so the rules and the setup can no longer change."))
    if "is_anonymous" in changed and game.signups.exists():
        raise NotAllowed(_("People have signed up already, so whether the game is anonymous can no longer change."))
    if "title" in changed:
        check_title_is_free(game.signup_thread)
    for name in changed:
        setattr(game, name, changes[name])
    _check(game)
    if game.status == Game.Status.SIGNUP:
        game.due_at = game.deal_at
    game.save()
    with translation.override(game.language):
        Thread.objects.filter(pk=game.signup_thread_id).update(title=_signup_title(game), board=game.board)
        invitation = _invitation(GameContext(game))
    if game.thread_id:
        Thread.objects.filter(pk=game.thread_id).update(title=game.title)
    forum.rewrite(game.signup_thread.posts.get(number=1), invitation)
    return game


def describe_setup(context: GameContext) -> str:
    """Says what everyone may know of the cards. Only a leader's pages read the deck itself."""
    setup = context.game.setup
    if setup.options.get("closed"):
        possible = ", ".join(str(ROLE_NAMES[role][1]) for role in setup.possible_roles)
        if not possible:
            return _("a closed setup")
        return _("a closed setup, which may include: {roles}").format(roles=possible)
    parts = [describe_deck(context, context.game.deck)]
    if drawn := sum(len(slot[0].cards) for slot in setup.slots):
        parts.append(_("{count} more drawn at random (see the rules for the alternatives)").format(count=drawn))
    return ", ".join(filter(None, parts))


def describe_deck(context: GameContext, deck: tuple[str, ...] | list[str]) -> str:
    words = context.words
    order = [role.id for role in context.rules.roles]
    counts = Counter(
        sorted(
            sorted(deck) if context.is_composed else deck,
            key=lambda role: order.index(role) if role in order else len(order),
        )
    )
    return ", ".join(
        f"{count}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{words.role(role)}" for role, count in counts.items()
    )


def _check(game: Game) -> None:
    try:
        game_core.check_setup(game.setup)
    except SetupError as error:
        raise NotAllowed(GameContext(game).words.refusal(error)) from error
    if game.is_anonymous and len(game.aliases) < game.seat_count:
        raise NotAllowed(_("An anonymous game needs an alias for every seat."))


def _signup_title(game: Game) -> str:
    return _("Sign-up: {title}").format(title=game.title)


def _invitation(context: GameContext) -> str:
    if context.game.is_anonymous:
        how = _("This game is anonymous: sign up with the button, and tell nobody.")
    else:
        how = _("To play, post “I'm in” below, or use the button.")
    return f"{context.game.setting}\n\n[b]{how}[/b]".strip()
