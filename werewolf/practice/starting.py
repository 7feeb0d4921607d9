"""A private game against bots, dealt and started at once."""

import secrets
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.ids import id_for, random_id
from forum.markup import fold
from forum.models import Persona
from forum.policy import NotAllowed
from game_core import RULESETS, Setup
from game_core.rulesets.composed import PRESETS
from werewolf.accounts.models import User
from werewolf.games.context import visible_games
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Game
from werewolf.games.signup import announcing
from werewolf.practice import bots
from werewolf.practice.clearing import clear_away
from werewolf.rulebook import RULEBOOKS
from werewolf.rulebook.aliases import aliases
from werewolf.rulebook.rulesets.composed.names import PRESET_NAMES

AS_LEADER, BY_LOT = "leader", "lot"
SEATS = 9  # Enough for a few rounds, and few enough to read every post.
MOST_OPEN = 3
MOST_FINISHED = 5


def practice_games(user: User) -> QuerySet[Game]:
    return visible_games(user).filter(is_practice=True).order_by("-announced_at", "title")


def roles_in(kind: str) -> list[str]:
    return list(PRESETS[kind].possible_cards() if kind in PRESETS else RULEBOOKS[kind].roles)


@transaction.atomic
def start_practice(user: User, kind: str, play_as: str, *, token: str = "") -> Game:
    """Starts a game against bots.

    `kind` is a ruleset or a preset, and `play_as` one of its roles, `BY_LOT` or `AS_LEADER`. The same form sent twice
    gives the same game.
    """
    if kind not in (*RULEBOOKS, *PRESETS) or play_as not in (AS_LEADER, BY_LOT, *roles_in(kind)):
        raise NotAllowed(_("Choose a game and a role."))
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # Two requests must not both find room.
    game_id, his = id_for(user.pk, token or random_id(), kind, play_as), practice_games(user)
    if game := his.filter(pk=game_id).first():
        return game
    if his.filter(ended_at=None).count() >= MOST_OPEN:
        raise NotAllowed(
            _("You have {count} practice games open. Finish or abandon one first.").format(count=MOST_OPEN)
        )
    for old in his.exclude(ended_at=None)[MOST_FINISHED:]:
        clear_away(old.pk)
    role = None if play_as in (AS_LEADER, BY_LOT) else play_as
    context = announcing.create_game(_new_game(game_id, kind, role))
    game, person = context.game, forum.own_persona(user)
    if play_as == AS_LEADER:
        game.leaders.add(user)
    seated = _bots(game, person, game.seat_count - (play_as != AS_LEADER))
    seat = secrets.randbelow(game.seat_count)
    if play_as != AS_LEADER:
        seated.insert(seat, person)
    seating.seat_and_deal(context, seated, {seat: role} if role else None)
    game.players.update(has_confirmed=True)
    for thread in (game.signup_thread, context.game_thread):
        forum.set_members(thread, [person, game.narrator])
    bots.take_turns(starting.start(game.pk))
    return game


def _new_game(game_id: str, kind: str, role: str | None) -> Game:
    setup = _preset_with(kind, role) if kind in PRESETS else _suggested_with(kind, role)
    rulebook, stored = RULEBOOKS[setup.ruleset], setup.to_json()
    return Game(
        pk=game_id,
        title=_("Practice: {ruleset}").format(ruleset=PRESET_NAMES.get(kind, rulebook.name)),
        language=translation.get_language(),
        seat_count=stored.pop("seats"),
        calendar=rulebook.schedule.to_json(),
        is_practice=True,
        **stored,
    )


def _preset_with(preset: str, role: str | None) -> Setup:
    """Leaves a draw only the alternatives that hold the role, if the role would otherwise be left to chance."""
    setup = PRESETS[preset]
    if role in setup.deck:
        return setup
    return replace(setup, slots=tuple(tuple(one for one in slot if role in one.cards) or slot for slot in setup.slots))


def _suggested_with(ruleset: str, role: str | None) -> Setup:
    rules, rulebook = RULESETS[ruleset], RULEBOOKS[ruleset]
    seats = max(rules.min_seats, min(SEATS, rules.default_seats))
    deck = list(rules.suggest(seats))
    if role and role not in deck:
        fewest = min(count for each in rules.roles if each.id == role for count in each.counts if count)
        deck = _without_plain_cards(deck, rulebook.plain_role, fewest) + [role] * fewest
    return Setup(ruleset, len(deck) - rules.centre_cards, tuple(deck))


def _without_plain_cards(deck: list[str], plain: str, count: int) -> list[str]:
    """Takes plain cards out of a deck. If there are too few, the table gets larger instead."""
    return [card for card in deck if card != plain] + [plain] * max(0, deck.count(plain) - count)


def _bots(game: Game, person: Persona, count: int) -> list[Persona]:
    free = [name for name in aliases("animals", game.language) if fold(name) != fold(person.name)]
    names = sorted(secrets.SystemRandom().sample(free, count))
    return Persona.objects.bulk_create(Persona(name=name, kind=Persona.Kind.BOT) for name in names)
