"""Checking a setup, and dealing it."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate

from game_core.events import CentreDealt, RoleDealt, SeedDrawn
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
    return rules_for(setup).warnings(_checked(setup))


def _checked(setup: Setup) -> Setup:
    """Return the setup with all its options, or raise a `SetupError`."""
    rules = rules_for(setup)
    if not rules.min_seats <= setup.seats <= rules.max_seats:
        raise SetupError(Flaw.SEAT_COUNT, seats=setup.seats, least=rules.min_seats, most=rules.max_seats)
    _check_custom_roles(rules, setup)
    rules.check_deck(setup)
    _check_options(rules, setup)
    setup = with_defaults(setup)
    if side := rules.won_at_deal(setup):
        raise SetupError(Flaw.ALREADY_WON, side=side)
    return setup


def _check_custom_roles(rules: Ruleset, setup: Setup) -> None:
    ids = [role.id for role in setup.custom_roles]
    for role in setup.custom_roles:
        well_named = re.fullmatch(r"custom_[0-9]+", role.id) and ids.count(role.id) == 1
        if not (rules.takes_custom_roles and well_named and role.side in rules.sides):
            raise SetupError(Flaw.BAD_CUSTOM_ROLE, role=role.id)


def _check_options(rules: Ruleset, setup: Setup) -> None:
    options = {option.id: option for option in rules.options}
    for name, value in setup.options.items():
        if name not in options:
            raise SetupError(Flaw.UNKNOWN_OPTION, option=name)
        if not options[name].allows(value, setup.seats):
            raise SetupError(Flaw.BAD_OPTION, option=name, value=value)


def with_defaults(setup: Setup) -> Setup:
    rules = rules_for(setup)
    defaults = {option.id: option.default for option in rules.options}
    return rules.completed(replace(setup, options={**defaults, **setup.options}))


def _drawn_deck(setup: Setup, seed: str) -> list[str]:
    """Return the deck, with what the seed picks for each slot."""
    deck = list(setup.deck)
    for number, slot in enumerate(setup.slots):
        limits = list(accumulate(each.weight for each in slot))
        deck += slot[bisect(limits, Lots(seed).below(limits[-1], "slot", number))].cards
    return deck


def shuffle(setup: Setup, seed: str, fixed: Mapping[int, str]) -> list[str]:
    """The cards in seat order, then the centre's."""
    deck, fixed = _drawn_deck(setup, seed), {**dict(setup.seated), **fixed}
    left = Counter(deck)
    left.subtract(fixed.values())
    for role, count in left.items():
        if count < 0:
            raise SetupError(Flaw.UNKNOWN_ROLE, role=role)
    drawn = iter(Lots(seed).shuffled(sorted(left.elements()), "deal"))
    return [fixed.get(place) or next(drawn) for place in range(len(deck))]


def deal(setup: Setup, seed: str, *, fixed: Mapping[int, str] | None = None) -> list[Record]:
    """A new game's log, with its first step open. `fixed` gives seats a card of the deck instead of one by lot."""
    setup = _checked(setup)
    cards = shuffle(setup, seed, fixed or {})
    writer = LogWriter(GameLog())
    rules_for(setup).announce_setup(writer, setup)
    writer.write(SeedDrawn(seed), AudienceGroup.SEALED)
    for seat in range(setup.seats):
        writer.tell([seat], RoleDealt(seat, cards[seat]))
    if centre := cards[setup.seats :]:
        writer.note(CentreDealt(tuple(centre)))
    rules_for(setup).begin(writer)
    return writer.written
