"""Composed games, whose cards a leader builds from a catalogue: see docs/composed.md.

The moves are the kernel's. What this package adds takes a view, except `night_so_far`, which is for the leader's desk.
"""

from game_core.rulesets.composed import events
from game_core.rulesets.composed.abilities import ability_behind
from game_core.rulesets.composed.actions import FAILURES, Action, Night
from game_core.rulesets.composed.cards import MODIFIERS, Card, CardFlaw, modifiers_for, parse_card
from game_core.rulesets.composed.catalogue import FACTIONS, ROLES, Ability, Effect, Finding
from game_core.rulesets.composed.checks import WARNINGS, card_warnings
from game_core.rulesets.composed.day import Count, majority, tally
from game_core.rulesets.composed.night import night_so_far, skip_to_night
from game_core.rulesets.composed.presets import PRESETS
from game_core.rulesets.composed.resolution import resolve_night
from game_core.rulesets.composed.rooms import ROOM_KINDS, may_write, room_kind
from game_core.rulesets.composed.rules import Composed
from game_core.rulesets.composed.rulings import standing as standing_rulings
from game_core.rulesets.composed.situation import Situation, situation_of

__all__ = [
    "FACTIONS",
    "FAILURES",
    "MODIFIERS",
    "PRESETS",
    "ROLES",
    "ROOM_KINDS",
    "WARNINGS",
    "Ability",
    "Action",
    "Card",
    "CardFlaw",
    "Composed",
    "Count",
    "Effect",
    "Finding",
    "Night",
    "Situation",
    "ability_behind",
    "card_warnings",
    "events",
    "majority",
    "may_write",
    "modifiers_for",
    "night_so_far",
    "parse_card",
    "resolve_night",
    "room_kind",
    "situation_of",
    "skip_to_night",
    "standing_rulings",
    "tally",
]
