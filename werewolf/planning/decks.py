"""A deck as a page lists it."""

from typing import NamedTuple

from game_core import Setup, rules_for
from werewolf.rulebook import Wording

Draw = list[tuple[str, int]]  # the cards of each alternative, and its chance in percent


class DeckCard(NamedTuple):
    glyph: str
    name: str
    usual_name: str  # if the setting has renamed it
    side: str
    description: str
    copies: int  # outside the draws of a semi-open setup


def cards_of(setup: Setup, words: Wording) -> list[DeckCard]:
    """Lists a deck's cards in the rulebook's order, which for One Night is the order of the night.

    A composed card stands with the plain card that it starts with.
    """
    rules, rulebook, cards = rules_for(setup), words.rulebook, setup.possible_cards()
    order = [*rulebook.roles, *(own.id for own in setup.custom_roles)]
    return [
        DeckCard(
            words.glyph(role),
            words.role(role),
            str(rulebook.roles[role].name) if role in words.role_names else "",
            words.side(rules.side_of_role(setup, role)),
            words.role_description(role),
            setup.deck.count(role),
        )
        for role in sorted(cards, key=lambda card: (order.index(card.split()[0]), card))
    ]


def draws_of(setup: Setup, words: Wording) -> list[Draw]:
    return [
        [(", ".join(map(words.role, each.cards)), round(100 * each.weight / total)) for each in slot]
        for slot in setup.slots
        for total in [sum(each.weight for each in slot)]
    ]
