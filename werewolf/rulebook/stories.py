"""The ways in which a phase can end, the stock story for each, and the blanks in a story."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game_core import Event, Survived
from game_core.events import Died, GameEnded, NobodyDied, Reason, ResultPublished
from werewolf.rulebook import texts
from werewolf.rulebook.terms import Rulebook
from werewolf.rulebook.wording import Wording, listed

OPENING = "opening"
SURVIVED = "survived"
UNEVENTFUL = "dawn"  # a result that tells of nobody
ENDED = "ended"  # without a winner

BLANKS = {
    "en": ("victim", "role", "cause"),
    "nl": ("slachtoffer", "rol", "oorzaak"),
    "de": ("opfer", "rolle", "ursache"),
    "pl": ("ofiara", "rola", "przyczyna"),
}
_MEANINGS = {word: meaning for words in BLANKS.values() for word, meaning in zip(words, BLANKS["en"], strict=True)}
_MEANINGS |= {"functie": "role", "doodsoorzaak": "cause", "todesursache": "cause"}
_BLANK = re.compile(r"\{\s*(\w+)\s*\}")


@dataclass(frozen=True)
class Outcome:
    """What one story is about. It can hold several deaths, each with its own cause."""

    key: str
    victims: tuple[int, ...] = ()
    roles: tuple[str, ...] = ()  # the victims', if they were shown
    causes: tuple[str, ...] = ()  # the victims', if they died


def outcomes(rulebook: Rulebook, phase: str) -> dict[str, str]:
    """The story keys with which a phase (by its id) can end, each with its label."""
    return {key: str(label) for key, label in rulebook.outcomes[phase].items()}


def endings(rulebook: Rulebook) -> dict[str, str]:
    """The story keys with which a game can end, each with its label."""
    return {
        **{f"won_{side}": str(words.victory) for side, words in rulebook.sides.items()},
        **{key: str(rulebook.reasons[reason]) for reason, key in rulebook.ending_stories.items()},
        ENDED: _("Nobody has won."),
    }


def outcome_of(rulebook: Rulebook, published: Iterable[Event]) -> Outcome | None:
    """How a step ended, from the public events that its close wrote; None if it published no result.

    The first death that has a story decides which is told, and it is about all whose causes share that story.
    """
    published = list(published)
    deaths = [(rulebook.causes[event.cause].story, event) for event in published if isinstance(event, Died)]
    if key := next((story for story, _death in deaths if story), None):
        told = [(death.seat, death.role, death.cause) for story, death in deaths if story == key]
        return Outcome(key, *zip(*told, strict=True))
    for event in published:
        match event:
            case Survived(seat):
                return Outcome(SURVIVED, (seat,))
            case NobodyDied(why):
                return Outcome(rulebook.no_death_stories.get(why, why))
    return Outcome(UNEVENTFUL) if any(isinstance(event, ResultPublished) for event in published) else None


def outcomes_of(rulebook: Rulebook, published: Iterable[Event]) -> list[Outcome]:
    """As `outcome_of`, and after it any outcome with a story of its own that came with it, such as a shot by order."""
    published = list(published)
    if (first := outcome_of(rulebook, published)) is None:
        return []
    deaths = [event for event in published if isinstance(event, Died)]
    later = (
        outcome_of(rulebook, [death for death in deaths if rulebook.causes[death.cause].story == key])
        for key in rulebook.later_outcomes
        if key != first.key
    )
    return [first, *filter(None, later)]


def can_fill(rulebook: Rulebook, key: str, text: str) -> bool:
    """Whether an outcome has something to put in each of a story's blanks."""
    used = {_MEANINGS.get(word.lower()) for word in _BLANK.findall(text)} - {None}
    is_death = any(cause.story == key for cause in rulebook.causes.values())
    return is_death or used <= ({"victim"} if key == SURVIVED else set())


def ending_of(rulebook: Rulebook, written: Iterable[Event]) -> Outcome | None:
    """The game's end, if these events hold it. Nothing is secret by then, so they may be all of a move's events."""
    own_stories = rulebook.ending_stories
    key = None
    for event in written:
        match event:
            case Reason(code):
                key = own_stories.get(code, key)
            case GameEnded(side=side):
                return Outcome(key or f"won_{side}" if side else ENDED)
    return None


def stock_story(rulebook: Rulebook, key: str, language: str, variant: int, *, victims: int = 1) -> str:
    """A story with its blanks still in it. Any number is a variant; neighbouring ones differ."""
    stock, key = texts.read(language, rulebook.id), rulebook.stock_stories.get(key, key)
    stories: list[str] = stock.get(f"{key}_several", stock[key]) if victims > 1 else stock[key]
    return stories[variant % len(stories)]


def without_role(stock: str) -> str:
    """A stock story for deaths that show no role. Each tells the role in a sentence of its own."""
    return re.sub(r" [^.!?]*\{role\}[^.!?]*[.!?]", "", stock)


def fill(text: str, wording: Wording, outcome: Outcome) -> str:
    """Fills the blanks, in whichever language they were typed. Other words in braces stay as they are."""
    unknown = pgettext("blank in a story", "unknown")
    values = {
        "victim": wording.names(outcome.victims),
        "role": listed(map(wording.role, outcome.roles)) if outcome.roles else unknown,
        "cause": listed(map(wording.cause, dict.fromkeys(outcome.causes))) if outcome.causes else unknown,
    }
    return _BLANK.sub(lambda blank: values.get(_MEANINGS.get(blank[1].lower(), ""), blank[0]), text)
