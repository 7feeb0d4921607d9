"""Checking a setup, and dealing it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from game_core.events import CentreDealt, GameBegan, RoleDealt, SeedDrawn
from game_core.log import GameLog
from game_core.log_writer import LogWriter
from game_core.lots import Lots
from game_core.records import AudienceGroup, Record
from game_core.refusals import Flaw, SetupError
from game_core.ruleset import Ruleset
from game_core.rulesets import rules_for
from game_core.setup import Setup


def check_setup(setup: Setup) -> list[str]:
    """Raise a `SetupError` if this cannot be dealt; otherwise return the codes of its warnings."""
    rules = rules_for(setup)
    if not rules.min_seats <= setup.seats <= rules.max_seats:
        raise SetupError(Flaw.SEAT_COUNT, seats=setup.seats, least=rules.min_seats, most=rules.max_seats)
    _check_custom_roles(rules, setup)
    _check_deck(rules, setup)
    _check_options(rules, setup)
    setup = with_defaults(setup)
    if side := rules.won_at_deal(setup):
        raise SetupError(Flaw.ALREADY_WON, side=side)
    return rules.warnings(setup)


def _check_custom_roles(rules: Ruleset, setup: Setup) -> None:
    ids = [role.id for role in setup.custom_roles]
    for role in setup.custom_roles:
        well_named = re.fullmatch(r"custom_[0-9]+", role.id) and ids.count(role.id) == 1
        if not (rules.takes_custom_roles and well_named and role.side in rules.sides):
            raise SetupError(Flaw.BAD_CUSTOM_ROLE, role=role.id)


def _check_deck(rules: Ruleset, setup: Setup) -> None:
    counts = Counter(setup.deck)
    known = {role.id for role in rules.roles} | {role.id for role in setup.custom_roles}
    for card in counts:
        if card not in known:
            raise SetupError(Flaw.UNKNOWN_ROLE, role=card)
    if len(setup.deck) != setup.seats + rules.centre_cards:
        raise SetupError(Flaw.DECK_SIZE, cards=len(setup.deck), needed=setup.seats + rules.centre_cards)
    for role in rules.roles:
        if counts[role.id] not in role.counts:
            raise SetupError(Flaw.ROLE_COUNT, role=role.id, count=counts[role.id], allowed=tuple(role.counts))


def _check_options(rules: Ruleset, setup: Setup) -> None:
    options = {option.id: option for option in rules.options}
    for name, value in setup.options.items():
        if name not in options:
            raise SetupError(Flaw.UNKNOWN_OPTION, option=name)
        if not options[name].allows(value, setup.seats):
            raise SetupError(Flaw.BAD_OPTION, option=name, value=value)


def with_defaults(setup: Setup) -> Setup:
    defaults = {option.id: option.default for option in rules_for(setup).options}
    return replace(setup, options={**defaults, **setup.options})


def shuffle(setup: Setup, seed: str, fixed: Mapping[int, str]) -> list[str]:
    """The cards in seat order, then the centre's."""
    left = Counter(setup.deck)
    left.subtract(fixed.values())
    for role, count in left.items():
        if count < 0:
            raise SetupError(Flaw.UNKNOWN_ROLE, role=role)
    drawn = iter(Lots(seed).shuffled(sorted(left.elements()), "deal"))
    return [fixed.get(place) or next(drawn) for place in range(len(setup.deck))]


def deal(setup: Setup, seed: str, *, fixed: Mapping[int, str] | None = None) -> list[Record]:
    """A new game's log, with its first step open. `fixed` gives seats a card of the deck instead of one by lot."""
    check_setup(setup)
    cards = shuffle(setup, seed, fixed or {})
    writer = LogWriter(GameLog())
    writer.announce(GameBegan(with_defaults(setup)))
    writer.write(SeedDrawn(seed), AudienceGroup.SEALED)
    for seat in range(setup.seats):
        writer.tell([seat], RoleDealt(seat, cards[seat]))
    if centre := cards[setup.seats :]:
        writer.note(CentreDealt(tuple(centre)))
    rules_for(setup).begin(writer)
    return writer.written
