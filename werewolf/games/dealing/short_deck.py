"""The deck for fewer players than were announced. A leader's own deck is never replaced."""

from dataclasses import replace

from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core import SetupError, check_setup, rules_for
from werewolf.games.models import Game
from werewolf.rulebook import Wording


def deck_for(game: Game, seats: int) -> tuple[str, ...]:
    """The announced deck without the cards that the leader named. The site's own suggestion follows the head count."""
    rules, missing = rules_for(game.setup), game.seat_count - seats
    if seats < rules.min_seats:
        message = _("This game needs at least {least} players, and {count} signed up.")
        raise NotAllowed(message.format(least=rules.min_seats, count=seats))
    if missing <= len(game.cards_to_drop):
        return without(game, game.cards_to_drop[:missing])
    is_left_alone = not (game.cards_to_drop or game.counted_roles)
    if is_left_alone and sorted(game.deck) == sorted(rules.suggest(game.seat_count)):
        return rules.suggest(seats)
    message = _("Your roles are for {seats} players, and {count} can play. Say in the setup which cards go first.")
    raise NotAllowed(message.format(seats=game.seat_count, count=seats))


def without(game: Game, cards: list[str]) -> tuple[str, ...]:
    """The deck without these cards. Refuses one that cannot be played."""
    deck, words = list(game.deck), Wording(game)
    for card in cards:
        if card not in deck:
            raise NotAllowed(_("You leave out a card more often than the game has it."))
        deck.remove(card)
    seats = game.seat_count - len(cards)
    try:
        check_setup(replace(game.setup, seats=seats, deck=tuple(deck)))
    except SetupError as error:
        message = _("With {count} players: {reason}")
        raise NotAllowed(message.format(count=seats, reason=words.refusal(error))) from error
    return tuple(deck)
