"""A deck as a page lists it."""

from typing import NamedTuple

from game_core import Setup, rules_for
from werewolf.rulebook import Wording


class DeckCard(NamedTuple):
    glyph: str
    name: str
    usual_name: str  # if the setting has renamed it
    side: str
    description: str
    copies: int


def cards_of(setup: Setup, words: Wording) -> list[DeckCard]:
    """Lists a deck's cards in the rulebook's order, which for One Night is the order of the night."""
    rules, rulebook = rules_for(setup), words.rulebook
    return [
        DeckCard(
            words.glyph(role),
            words.role(role),
            str(rulebook.roles[role].name) if role in words.role_names else "",
            words.side(rules.side_of_role(setup, role)),
            words.role_description(role),
            setup.deck.count(role),
        )
        for role in (*rulebook.roles, *(own.id for own in setup.custom_roles))
        if role in setup.deck
    ]
