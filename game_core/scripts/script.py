"""Defines a parsed script, and words its errors."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from game_core.refusals import Flaw, SetupError
from game_core.ruleset import Verb
from game_core.rulesets import RULESETS, rules_for
from game_core.setup import Setup


class ScriptError(ValueError):
    """Raised for a script that cannot be used. Its message names the place and the cause."""


@dataclass(frozen=True)
class Move:
    seat: int
    verb: Verb
    targets: tuple[int, ...]


@dataclass(frozen=True)
class Action:
    """A standing order, the close of a step, or a leader's correction: any line that is not a plain move."""

    do: str
    seat: int = 0
    ask: str = ""
    targets: tuple[int, ...] = ()
    final: bool = False
    phase: int = 0
    side: str | None = None
    kind: str = ""
    key: str = ""


@dataclass(frozen=True)
class Script:
    setup: Setup
    seed: str
    names: tuple[str, ...]
    cards: tuple[str, ...]  # in seat order, then the centre's
    phases: tuple[tuple[Move | Action, ...], ...]


def shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else text[:77] + "..."


def unknown(what: str, value: object, known: Collection[str]) -> str:
    close = get_close_matches(value, known, 1) if isinstance(value, str) else []
    hint = f"did you mean {shown(close[0])}?" if close else f"expected one of: {', '.join(known)}"
    return f"unknown {what} {shown(value)}; {hint if known else 'there are none'}"


def in_words(error: SetupError, setup: Setup) -> str:
    """A setup's flaw in English, for the command line."""
    params = error.params
    if error.code == Flaw.UNKNOWN_RULESET:
        return unknown("ruleset", setup.ruleset, RULESETS)
    rules = rules_for(setup)
    if own := rules.describe_flaw(error):
        return own
    match Flaw(error.code):
        case Flaw.SEAT_COUNT:
            return f"{rules.id} takes {rules.min_seats} to {rules.max_seats} players, not {setup.seats}"
        case Flaw.DECK_SIZE:
            return f"{rules.id} takes {rules.centre_cards} centre cards, not {len(setup.deck) - setup.seats}"
        case Flaw.UNKNOWN_ROLE:
            own_roles = [role.id for role in setup.custom_roles]
            return unknown("role", params["role"], [role.id for role in rules.roles] + own_roles)
        case Flaw.ROLE_COUNT:
            counts = next(role.counts for role in rules.roles if role.id == params["role"])
            allowed = " or ".join(map(str, counts)) if len(counts) < 4 else f"{counts[0]} to {counts[-1]}"
            return f"impossible deck: it has {params['count']} of {shown(params['role'])}, and may have {allowed}"
        case Flaw.UNKNOWN_OPTION:
            return unknown("option", params["option"], [option.id for option in rules.options])
        case Flaw.BAD_OPTION:
            option = next(option for option in rules.options if option.id == params["option"])
            takes = " or ".join(option.choices or ("true", "false"))
            if option.limits:
                takes = "a number from {} to {}".format(*option.limits)
            elif option.names_seat:
                takes = "a seat's number, from 0"
            return f"the option {shown(option.id)} takes {takes}, not {shown(params['value'])}"
        case Flaw.ALREADY_WON:
            return f"with this deck one side ({params['side']}) has already won before a move is made"
        case _:
            return f"{rules.id} cannot have the custom role {shown(params['role'])} as it is defined"
