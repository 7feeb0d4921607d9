"""Reads a role as a host writes it, such as "Town One-Shot Cop", as a card of a composed game."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from game_core import SetupError
from game_core.rulesets.composed import FACTIONS, ROLES, CardFlaw, Effect, parse_card
from game_core.rulesets.composed.cards import Card
from game_core.rulesets.composed.catalogue import CULT, KILLER, LONERS, MAFIA, TOWN, WEREWOLVES
from werewolf.games.reading.rulesets.card_terms import UNKNOWN, terms_of, unknown_words

LONGEST_TEXT = 300
# The faction of a card that names none. With None, hosts give the role to either side, so it has to be said.
USUAL_FACTION = {
    Effect.LOOKS_TOWN: MAFIA,
    Effect.FRAME: MAFIA,
    Effect.CLEAN: MAFIA,
    Effect.STRONG: MAFIA,
    Effect.UNSEEN: MAFIA,
    Effect.TRAITOR: MAFIA,
    Effect.RECRUIT: CULT,
    Effect.BLOCK: None,
    Effect.POISON: None,
    Effect.SILENCE: None,
    Effect.DAY_TALK: None,
    Effect.MANUAL: None,
}
NOT_ON_THE_CARD = (*FACTIONS, "vanilla", "goon", "third_party", "filler", "unlimited", "multitasking", "sane")
IN_A_JACKS_LIST = {"protects": "doctor", "kills": "vigilante", "investigates": "cop"}
# Terms that mean something else together, on the terms joined by spaces.
REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\bparanoid cop\b", UNKNOWN),  # a cop who finds everyone guilty
    (r"\bgoon cop\b", UNKNOWN),  # one who finds goons
    (r"\b(\d+) (?:x shot|shot|x)\b", r"\1-shot"),
    (r"\bx (\d+)\b", r"\1-shot"),
    (r"(?<![\w-])night(?:(?: filler)? \d+(?![\w-]))+", lambda found: re.sub(r"\D+(\d+)", r" night-\1", found[0])),
    (r"(-night|non-consecutive) night(?![\w-])", r"\1"),
)


class Doubt(Enum):
    """Why a text is no card, where the rules have no `SetupError` for it."""

    NO_CARD = auto()
    NO_SIDE = auto()
    TWO_SIDES = auto()
    MAYOR = auto()
    ONE_OR_SEVERAL = auto()


class NotUnderstood(Exception):
    def __init__(self, doubt: Doubt = Doubt.NO_CARD) -> None:
        self.doubt = doubt


@dataclass
class WrittenRole:
    role: str
    modifiers: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join([*self.modifiers, self.role])


def read_card(text: str, *, language: str, faction: str | None = None) -> str | None:
    """Return the card, with its roles in the order written, or None unless every word is understood.

    `faction` is that of a card that names none, as under a heading.
    """
    read = card_or_doubt(text, language, faction)
    return read.text if isinstance(read, Card) else None


def card_or_doubt(text: str, language: str, faction: str | None) -> Card | Doubt | SetupError:
    if len(text) > LONGEST_TEXT:
        return SetupError(CardFlaw.CARD_TOO_LONG, card=text[:40], word="")
    terms = terms_of(text, language)
    if "mayor" in terms:
        return Doubt.MAYOR
    if UNKNOWN in terms and (words := unknown_words(text, language)):
        return SetupError(CardFlaw.UNKNOWN_WORD, card=text, word=words)
    if terms[1:2] == ["x"] and terms[2:3] and terms[2] in NOT_ON_THE_CARD:
        return Doubt.NO_CARD  # "2x Town Cop" counts cards
    joined = " ".join(terms)
    for pattern, replacement in REWRITES:
        joined = re.sub(pattern, replacement, joined)
    terms = joined.split()
    try:
        roles = _roles([term for term in terms if term not in NOT_ON_THE_CARD])
        card = parse_card(" ".join([_faction(terms, roles, faction), *(role.text for role in roles)]))
    except NotUnderstood as error:
        return error.doubt
    except SetupError as error:
        return error
    return card if _is_as_remarked(card, terms) else Doubt.NO_CARD


def named_faction(text: str, language: str, heading: str | None) -> str | None:
    """Return the faction that a text or its heading names, if they name just one."""
    terms = terms_of(text[:LONGEST_TEXT], language)
    named = {term for term in (*terms, heading) if term in FACTIONS} or ({MAFIA} if "goon" in terms else set())
    if "third_party" in terms and not named <= {*LONERS, CULT}:
        return None
    return named.pop() if len(named) == 1 else None


def usual_faction(roles: Iterable[str]) -> str | None:
    """Return the faction that hosts mean by these roles when they name none, if there is one."""
    usual = {USUAL_FACTION.get(ROLES[role].effects[0], TOWN) for role in roles} or {TOWN}
    return usual.pop() if len(usual) == 1 else None


def _is_as_remarked(card: Card, terms: list[str]) -> bool:
    """Whether the words that add nothing to a card are true of it by the rules."""
    asked = [ability for ability in card.abilities if ability.targets is not None]
    is_true = {
        "unlimited": bool(card.abilities) and not any(each.modifiers for each in card.abilities),
        # Everyone may use one role and make his faction's kill, but nobody two roles.
        "multitasking": len(asked) <= 1 and card.faction in (MAFIA, WEREWOLVES, KILLER),
        "sane": "cop" in card.roles or "doctor" in card.roles,
    }
    return all(is_true.get(term, True) for term in terms)


def _faction(terms: list[str], roles: list[WrittenRole], heading: str | None) -> str:
    named: set[str | None] = {term for term in terms if term in FACTIONS}
    if not named and (roles or "vanilla" in terms or "goon" in terms):
        named = {heading or (MAFIA if "goon" in terms else usual_faction(each.role for each in roles))}
    if len(named) != 1:
        raise NotUnderstood(Doubt.TWO_SIDES if named else Doubt.NO_CARD)
    if (faction := named.pop()) is None:
        raise NotUnderstood(Doubt.NO_SIDE)
    misfit = ("goon" in terms and faction not in (MAFIA, WEREWOLVES)) or (
        "third_party" in terms and faction not in (*LONERS, CULT)
    )
    if misfit:
        raise NotUnderstood
    return faction


def _roles(terms: list[str]) -> list[WrittenRole]:
    """Give each role its modifiers: those before it, or in brackets straight after it."""
    roles: list[WrittenRole] = []
    waiting: list[str] = []
    while terms:
        term = terms.pop(0)
        if term == "jack":
            roles += _jack(terms, waiting)
            waiting = []
        elif term == "backup" and any(each in ROLES or each == "jack" for each in terms):
            waiting.append("backup-for")
        elif term in ("enabler", "backup") and roles and not waiting and _fits(f"{term}-for", roles[-1].role):
            roles[-1].modifiers.append(f"{term}-for")
        elif term in ROLES or term == "universal":
            role = "backup" if term == "universal" else term
            # In "Weak Macho Doctor" only the doctor can be weak.
            own = [each for each in waiting if each == "backup-for" or _fits(each, role, *waiting)]
            roles.append(WrittenRole(role, own))
            waiting = [each for each in waiting if each not in own]
        elif term == "(" and roles and not waiting and ")" in terms and _only_modifiers(terms[: terms.index(")")]):
            roles[-1].modifiers += _up_to_bracket(terms)
        elif term in (UNKNOWN, "enabler"):
            raise NotUnderstood
        elif term not in "()":
            waiting.append(term)
    if waiting:
        if len(roles) != 1:
            raise NotUnderstood
        roles[0].modifiers += waiting  # "Vigilante, 2 shots"
    return roles


def _jack(terms: list[str], modifiers: list[str]) -> list[WrittenRole]:
    """Take a jack of all trades' list from the terms. Each role in it has one shot, unless it says otherwise."""
    if terms[:1] == ["("]:
        terms.pop(0)
    roles = _roles([IN_A_JACKS_LIST.get(term, term) for term in _up_to_bracket(terms)])
    if len(roles) < 2 or any(each.endswith("-shot") for each in modifiers):
        raise NotUnderstood
    for role in roles:
        shots = [] if any(each.endswith("-shot") for each in role.modifiers) else ["1-shot"]
        role.modifiers[:0] = [*modifiers, *shots]
    return roles


def _up_to_bracket(terms: list[str]) -> list[str]:
    """Take the terms up to the bracket that closes an open one, or all of them."""
    taken, depth = [], 1
    while terms:
        term = terms.pop(0)
        depth += (term == "(") - (term == ")")
        if not depth:
            break
        taken.append(term)
    return taken


def _only_modifiers(terms: list[str]) -> bool:
    return not any(term in ROLES or term in ("universal", "jack", "enabler") for term in terms)


def _fits(modifier: str, role: str, *beside: str) -> bool:
    activating = [each for each in beside if each != modifier and (each == "activated" or each.endswith("-shot"))]
    for extra in ([], activating):
        try:
            parse_card(" ".join([CULT, *extra, modifier, role]))
        except SetupError:
            continue
        return True
    return False
