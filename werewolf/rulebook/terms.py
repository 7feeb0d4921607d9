"""What a rulebook is made of.

Blanks are filled with names as they stand, so a translation must not need to decline them or know their gender.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias

from game_core import Event, Setup
from werewolf.rulebook.schedules import Schedule

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from werewolf.rulebook.wording import Wording

Text: TypeAlias = "StrOrPromise"


class AnnouncedGame(Protocol):
    """The fields of a game, saved or not, on which its words depend."""

    @property
    def ruleset(self) -> str: ...
    @property
    def setup(self) -> Setup: ...
    @property
    def role_names(self) -> Mapping[str, str]: ...
    @property
    def side_names(self) -> Mapping[str, str]: ...
    @property
    def flavour(self) -> Mapping[str, str]: ...
    @property
    def custom_roles(self) -> Iterable[Mapping[str, Any]]: ...


class RoleWords(NamedTuple):
    glyph: str
    name: Text  # as it stands in the middle of a sentence
    description: Text  # addressed to its player


class SideWords(NamedTuple):
    name: Text
    victory: Text


class Cues(NamedTuple):
    """What shows that a typed message answers this ask and not another."""

    word_lists: tuple[str, ...] = ()  # the cues under which the reader lists its verbs; its label and button need none
    akin: tuple[str, ...] = ()  # those of other asks whose verbs may mean this one, and so are asked back
    is_any_name: bool = False  # whoever is named, in whatever words, is asked back


class AskWords(NamedTuple):
    label: Text
    question: Text
    button: Text
    receipt: Text  # {names}
    record: Text  # {name} chose {names}
    cues: Cues = Cues()
    is_ballot: bool = False
    no_target: Text = ""  # what an answer without a target is called, where that is not "nobody"


class CauseWords(NamedTuple):
    label: Text
    sentence: Text  # {name}, {role}
    story: str | None = None  # the key of the story that tells it; without one, only the facts do
    is_miss: bool = False  # it counts as a missed round on the player's profile


class Sentences(NamedTuple):
    """One thing, as said to the player whom it is about and as said about him."""

    to_you: Text
    about: Text


class OptionWords(NamedTuple):
    label: Text
    choices: Mapping[str, Text] = {}


class Rule(NamedTuple):
    """A line of the rules page. Its blanks are {gap} and {shot}."""

    text: Text
    roles: tuple[str, ...] = ()  # it holds only with one of these in the deck
    option: tuple[str, object] | None = None  # and with this option at this value
    when: Callable[[Setup], object] | None = None  # and only if this holds of the public setup


class RuleGroup(NamedTuple):
    title: Text
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class HouseRules:
    """How a game is run, beside its rules. Each game stores its own, so a new field's default must change nothing."""

    farewell_length: int | None = None  # None: the dead do not post
    outsiders_may_bookmark: bool = False
    misses_for_warning: int | None = None
    misses_for_red_card: int | None = None
    votes_in_colour: bool = False
    typed_votes: bool = False  # "Vote: Anna" counts as a blue vote
    # A vote or a post counts while it arrives before the day's deadline plus this many seconds.
    vote_grace_seconds: int = 0
    post_grace_seconds: int = 0
    night_ban: bool = False
    locks_names: bool = False  # Signatures too. Names alone are locked in every game without aliases.
    # What follows on `prod_after_hours` without a post, and `hours_after_prod` more. Only daytime counts.
    idlers: Literal["nothing", "prod", "replace", "eliminate"] = "nothing"
    prod_after_hours: int = 24
    hours_after_prod: int = 12
    post_cap: int | None = None  # For each player, in each phase.
    cap_lifted_minutes: int = 60  # Before the deadline.
    own_rules: str = ""  # The leader's, as plain text.

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "HouseRules":
        return cls(**data)


@dataclass(frozen=True)
class Rulebook:
    id: str
    name: Text
    pitch: Text
    usual_house_rules: HouseRules  # what a new game starts with
    schedule: Schedule
    rule_texts: tuple[RuleGroup, ...]
    roles: Mapping[str, RoleWords]
    plain_role: str  # the one that fills up a deck
    sides: Mapping[str, SideWords]
    phases: Mapping[str, Text]  # {count}
    steps: Mapping[str, Text]
    asks: Mapping[str, AskWords]
    causes: Mapping[str, CauseWords]
    no_death: Mapping[str, Text]  # by `NobodyDied.why`
    facts: Mapping[str, Sentences]  # by `Learned.fact`, or "role", "own_card", "centre_card"; {name}, {subject}, {role}
    reasons: Mapping[str, Text]  # {by}, {target}
    outcomes: Mapping[str, Mapping[str, Text]]  # for each phase, the story keys with which it can end
    dealt: Sentences  # {name}, {role}
    reasons_to_you: Mapping[str, Text] = field(default_factory=dict)  # as told to {by}, whose role card keeps them
    orders: Mapping[str, AskWords] = field(default_factory=dict)
    outcome_needs: Mapping[str, str] = field(default_factory=dict)  # the role without which a story key never comes
    later_outcomes: tuple[str, ...] = ()  # story keys that are told on their own, after the phase's result
    no_death_stories: Mapping[str, str] = field(default_factory=dict)  # by `NobodyDied.why`, if that is not the key
    drawn_reasons: tuple[str, ...] = ()  # those that give the result of a lot
    lover_fact: str | None = None  # the fact by which a player learns who his lover is
    first_victim_option: str | None = None  # the option that gets the seat of the series' last first victim
    rooms: Mapping[str, Text] = field(default_factory=dict)
    options: Mapping[str, OptionWords] = field(default_factory=dict)  # those that a leader sets
    warnings: Mapping[str, Text] = field(default_factory=dict)
    heir: str | None = None  # the role that can be promoted
    inherited: Mapping[str, Text] = field(default_factory=dict)  # what he is called then
    ending_stories: Mapping[str, str] = field(default_factory=dict)  # reasons that have an ending of their own
    waits: Mapping[str, Text] = field(default_factory=dict)  # by step, what the thread waits for; {time}
    stock_stories: Mapping[str, str] = field(default_factory=dict)  # story keys that take another key's stock
    refusals: Mapping[str, Text] = field(default_factory=dict)  # of moves and setups, where it has words of its own
    room_kind: Callable[[str], str] = str  # from a room's id to its key in `rooms`
    own_sentence: Callable[["Wording", Event, int | None], str | None] | None = None  # tried before the shared ones
