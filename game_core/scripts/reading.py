"""Parses JSON into a script, or raises an error that names the place and the cause."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, TypeVar
from unicodedata import normalize

from game_core.dealing import check_setup
from game_core.lots import seed_from
from game_core.refusals import SetupError
from game_core.ruleset import Ruleset
from game_core.rulesets import RULESETS, rules_for
from game_core.scripts.files import json_values
from game_core.scripts.script import Action, Move, Script, ScriptError, in_words, shown, unknown
from game_core.setup import CustomRole, Setup

T = TypeVar("T")
KEYS = ("ruleset", "players", "phases", "centre", "seed", "options", "custom_roles", "possible_roles", "corrected")
ACTION_KEYS = {
    "answer": ("player", "ask", "targets"),
    "order": ("player", "ask", "targets"),
    "close": (),
    "enter": ("player", "ask", "targets"),
    "void": ("player", "ask"),
    "remove": ("player",),
    "replace": ("player",),
    "strike_miss": ("player", "phase"),
    "rule": ("kind", "targets"),
    "retract": (),
    "reopen": (),
    "carry_over": (),
    "end": ("side",),
    "cancel": (),
}
KINDS = {dict: "an object in { }", list: "a list in [ ]", str: "text in quotes", int: "a number", bool: "true or false"}
NO_CENTRE_CARD = 0


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except ScriptError as error:
        raise ScriptError(f"{place}: {error}") from None


@contextmanager
def _flaws_in_words(setup: Setup) -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise ScriptError(in_words(error, setup)) from None


def read_scripts(content: bytes) -> list[Script]:
    scripts = []
    for line, value in json_values(content):
        with at(f"line {line}"):
            scripts.append(read_script(value))
    if not scripts:
        raise ScriptError("it is empty: there is no script in it")
    return scripts


def read_script(value: object) -> Script:
    data = _expect(value, dict, "a script")
    for key in data.keys() - KEYS:
        if get_close_matches(key.lower(), KEYS, cutoff=0.75):  # a title or a comment may stay, a slip may not
            raise ScriptError(unknown("key", key, KEYS))
    _require(data, "ruleset", "players", "phases")
    if _expect(data["ruleset"], str, "the ruleset") not in RULESETS:
        raise ScriptError(unknown("ruleset", data["ruleset"], RULESETS))
    players = _expect(data["players"], dict, '"players"')
    setup, cards = _read_setup(data, NameReader(RULESETS[data["ruleset"]], tuple(players)))
    reader = NameReader(rules_for(setup), tuple(players))
    phases = []
    for number, moves in enumerate(_expect(data["phases"], list, '"phases"'), 1):
        phase = []
        for count, move in enumerate(_expect(moves, list, f"phase {number}"), 1):
            with at(f"phase {number}, move {count}"):
                phase.append(reader.action(move) if isinstance(move, dict) and "do" in move else reader.move(move))
        phases.append(tuple(phase))
    return Script(setup, _read_seed(data.get("seed")), reader.names, cards, tuple(phases))


def _expect(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise ScriptError(f"{what} must be {KINDS[kind]}, not {shown(value)}")
    return value


def _require(data: dict[str, Any], *keys: str) -> None:
    for key in keys:
        if key not in data:
            raise ScriptError(f"{shown(key)} is missing")


def _optional(data: dict[str, Any], key: str, kind: type[T]) -> T:
    return kind() if data.get(key) is None else _expect(data[key], kind, shown(key))


def _read_seed(value: object) -> str:
    if value is None or type(value) is int:
        return seed_from(value or 0)
    if isinstance(value, str) and re.fullmatch(r"[0-9a-fA-F]{64}", value):
        return value.lower()
    raise ScriptError(f"the seed must be a whole number or 64 hex digits, not {shown(value)}")


def _read_setup(data: dict[str, Any], reader: "NameReader") -> tuple[Setup, tuple[str, ...]]:
    custom_roles = tuple(_read_custom_role(role) for role in _optional(data, "custom_roles", list))
    possible = tuple(_expect(role, str, "a possible role") for role in _optional(data, "possible_roles", list))
    setup = Setup(reader.rules.id, len(reader.names), (), {}, custom_roles, possible_roles=possible)
    places = [(f"player {shown(name)}", role) for name, role in data["players"].items()]
    places += [(f"centre card {number}", card) for number, card in enumerate(_optional(data, "centre", list), 1)]
    for place, card in places:
        with at(place):
            if not isinstance(card, str):
                raise ScriptError(unknown("role", card, [role.id for role in reader.rules.roles]))
            with _flaws_in_words(setup):
                reader.rules.check_card(setup, card)
    options = dict(_optional(data, "options", dict))
    for option in reader.rules.options:
        if option.names_seat and options.get(option.id) is not None:
            options[option.id] = reader.find(_expect(options[option.id], str, f"the option {shown(option.id)}"))
    cards = tuple(card for _, card in places)
    setup = replace(setup, deck=cards, options=options)
    with _flaws_in_words(setup):
        check_setup(setup)
    return setup, cards


def _read_custom_role(value: object) -> CustomRole:
    with at("custom_roles"):
        data = _expect(value, dict, "a role")
        _require(data, "id", "side")
        id, side = _expect(data["id"], str, "its id"), _expect(data["side"], str, "its side")
        return CustomRole(id, side, _optional(data, "night_choice", bool))


class NameReader:
    """Reads what names a script's players and its ruleset's asks."""

    def __init__(self, rules: Ruleset, names: tuple[str, ...]) -> None:
        self.rules, self.names = rules, names
        self.verbs = {verb.id: verb for verb in rules.verbs}
        self.seats = {normalize("NFC", name): seat for seat, name in enumerate(names)}
        if len(self.seats) < len(names):
            raise ScriptError("players: a name is listed twice")
        if not all(name.strip() for name in names):
            raise ScriptError("players: a name is empty")

    def find(self, name: str) -> int | None:
        return self.seats.get(normalize("NFC", name))

    def seat(self, name: object) -> int:
        seat = self.find(name) if isinstance(name, str) else None
        if seat is None:
            raise ScriptError(unknown("player", name, self.names))
        return seat

    def move(self, value: object) -> Move:
        if not isinstance(value, list) or len(value) < 2:
            raise ScriptError(f"a move must be a list [player, ask, target...], not {shown(value)}")
        player, ask, *targets = value
        seat = self.seat(player)
        if not isinstance(ask, str) or ask not in self.verbs:
            raise ScriptError(unknown("ask", ask, self.verbs))
        verb = self.verbs[ask]
        if not verb.centre and len(targets) not in verb.counts:
            counts = " or ".join(map(str, verb.counts))
            raise ScriptError(f"wrong number of targets: {shown(ask)} takes {counts}, not {len(targets)}")
        return Move(seat, verb, self.targets(ask, targets))

    def targets(self, ask: str, values: list[object]) -> tuple[int, ...]:
        if ask in self.verbs and self.verbs[ask].centre:  # whatever is wrong with these is for the rules to refuse
            return tuple(value if type(value) is int else NO_CENTRE_CARD for value in values)
        return tuple(self.seat(value) for value in values)

    def action(self, data: dict[str, Any]) -> Action:
        if _expect(data["do"], str, '"do"') not in ACTION_KEYS:
            raise ScriptError(unknown("action", data["do"], ACTION_KEYS))
        _require(data, *ACTION_KEYS[data["do"]])
        if data.get("side") not in (None, *self.rules.sides):
            raise ScriptError(unknown("side", data["side"], self.rules.sides))
        ask = _optional(data, "ask", str)
        return Action(
            data["do"],
            self.seat(data["player"]) if "player" in data else 0,
            ask,
            self.targets(ask, _optional(data, "targets", list)),
            _optional(data, "final", bool),
            _optional(data, "phase", int),
            data.get("side"),
            _optional(data, "kind", str),
            _optional(data, "key", str),
        )
