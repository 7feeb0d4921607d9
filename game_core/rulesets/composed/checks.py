"""Checks a composed setup, and warns of what in it cannot work."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod

from game_core.refusals import Flaw, SetupError
from game_core.rulesets.composed.cards import Card, CardFlaw, parse_card
from game_core.rulesets.composed.catalogue import MAFIA, ROLES, WEREWOLVES, Ability, Effect, Finding
from game_core.rulesets.composed.situation import Situation
from game_core.rulesets.composed.winning import side_ahead
from game_core.setup import Setup

MOST_DECKS = 500
WARNINGS = (
    "role_never_usable",
    "alone_in_room",
    "backup_without_source",
    "enabler_without_role",
    "traitor_without_team",
    "nothing_to_find",
    "no_cop_to_fool",
    "witch_without_victim",
    "encryptor_not_needed",
)


def check_cards(setup: Setup) -> None:
    for slot in setup.slots:
        if len({len(each.cards) for each in slot}) != 1 or not all(each.cards and each.weight > 0 for each in slot):
            raise SetupError(CardFlaw.BAD_SLOT, card="", word="")
    size = len(setup.deck) + sum(len(slot[0].cards) for slot in setup.slots)
    if size != setup.seats:
        raise SetupError(Flaw.DECK_SIZE, cards=size, needed=setup.seats)
    if prod(map(len, setup.slots)) > MOST_DECKS:
        raise SetupError(CardFlaw.TOO_MANY_DECKS, card="", word=str(MOST_DECKS))
    for role in setup.possible_roles:
        if role not in ROLES:
            raise SetupError(CardFlaw.UNKNOWN_WORD, card="", word=role)
    for text in setup.possible_cards():
        for ability in parse_card(text).abilities:
            if setup.possible_roles and ability.role not in setup.possible_roles:
                raise SetupError(CardFlaw.ROLE_NOT_LISTED, card=text, word=ability.role)
            # Switching the review on for him would tell everyone what the closed deck holds.
            unannounced = setup.options.get("closed") and not (setup.possible_roles or setup.options.get("review"))
            if Effect.MANUAL in ability.effects and unannounced:
                raise SetupError(CardFlaw.NEEDS_REVIEW, card=text, word=ability.role)
    _check_seating(setup)


def _check_seating(setup: Setup) -> None:
    left, taken = Counter(setup.deck), set()
    for seat, card in setup.seated:
        left[card] -= 1
        if left[card] < 0 or seat in taken or not 0 <= seat < setup.seats:
            raise SetupError(CardFlaw.BAD_SEATING, card=card, word="")
        taken.add(seat)


def steps_needed(setup: Setup) -> dict[str, bool]:
    """Return the options that must be on, going only by what everyone knows of the setup."""
    if setup.options["closed"]:
        roles = [ROLES[role] for role in setup.possible_roles or ROLES.keys() - {"manual"}]
    else:
        roles = [ability for card in setup.possible_cards() for ability in parse_card(card).abilities]
    effects = {effect for ability in roles for effect in ability.effects}
    return {
        name: True for name, effect in (("late_step", Effect.POTIONS), ("review", Effect.MANUAL)) if effect in effects
    }


def won_at_deal(setup: Setup) -> str | None:
    for deck in setup.possible_decks():
        now = Situation(0, tuple(range(len(deck))), cards=dict(enumerate(map(parse_card, deck))))
        if ahead := side_ahead(now):
            return ahead[0]
    return None


def card_warnings(setup: Setup) -> list[tuple[str, str]]:
    """Return each of `WARNINGS` with its card. Of a semi-open setup, those that hold in every deck with that card."""
    found: dict[str, set[str]] = {}
    for deck in setup.possible_decks():
        cards = [parse_card(text) for text in deck]
        for text in set(deck):
            if found.get(text, True):
                place = deck.index(text)
                codes = set(_warnings(setup, cards[place], cards[:place] + cards[place + 1 :]))
                found[text] = found.get(text, codes) & codes
    return sorted((code, text) for text, codes in found.items() for code in codes)


def _warnings(setup: Setup, card: Card, others: Sequence[Card]) -> Iterator[str]:
    mates = [other for other in others if other.faction == card.faction]
    for ability in card.abilities:
        effects, modifiers = ability.effects, ability.modifiers
        if not any(map(ability.fits, ability.nights or (1, 2, 3))) or {"loyal", "disloyal"} <= set(modifiers):
            yield "role_never_usable"
        if effects[0] in (Effect.MASON, Effect.NEIGHBOR, Effect.LOVER) and not any(o.has(effects[0]) for o in others):
            yield "alone_in_room"
        if "backup-for" in modifiers and not any(ability.role in mate.roles for mate in mates):
            yield "backup_without_source"
        if Effect.INHERIT in effects and not any(each.acts for mate in mates for each in mate.held):
            yield "backup_without_source"
        if "enabler-for" in modifiers and not any(ability.role in other.roles for other in others):
            yield "enabler_without_role"
        if Effect.TRAITOR in effects and all(mate.has(Effect.TRAITOR) for mate in mates):
            yield "traitor_without_team"
        if ability.finds is Finding.WEREWOLF and not any(other.faction == WEREWOLVES for other in others):
            yield "nothing_to_find"
        if _fools_cops(ability) and not any(each.finds is Finding.ALIGNMENT for o in others for each in o.abilities):
            yield "no_cop_to_fool"
        if Effect.POTIONS in effects and not any(each.faction in (MAFIA, WEREWOLVES) for each in (card, *others)):
            yield "witch_without_victim"
        if Effect.DAY_TALK in effects and setup.options.get("day_talk", True):
            yield "encryptor_not_needed"


def _fools_cops(ability: Ability) -> bool:
    return ability.effects[0] in (Effect.FRAME, Effect.LOOKS_GUILTY, Effect.LOOKS_TOWN)
