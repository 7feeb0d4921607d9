"""A parsed post. Blocks nest; inline tags become the style of a run of text, so they may overlap freely."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple


class Colour(StrEnum):
    RED = "red"
    ORANGE = "orange"
    BROWN = "brown"
    YELLOW = "yellow"
    GREEN = "green"
    TEAL = "teal"
    BLUE = "blue"
    PURPLE = "purple"
    PINK = "pink"
    GREY = "grey"


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    colour: Colour | None = None
    size: str = ""
    link: str = ""


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    style: Style
    own: bool  # Outside every quote, spoiler and strike. The page and the vote counter both go by this.

    @property
    def has_vote_colour(self) -> bool:
        return self.own and self.style.colour in (Colour.BLUE, Colour.RED)


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class PictureNode:
    picture_id: str
    description: str


@dataclass(frozen=True, slots=True)
class RuleNode:
    pass


BlockKind = Literal["quote", "spoiler", "center", "list", "item", "table", "row", "cell", "heading"]


@dataclass(slots=True)
class BlockNode:
    kind: BlockKind
    label: str = ""  # A quote's author, a spoiler's title, a list's numbering.
    post_id: str = ""
    children: list["Node"] = field(default_factory=list)
    inline: bool = False  # A ||spoiler|| stays in its sentence.


Node = Text | Code | PictureNode | RuleNode | BlockNode


@dataclass(frozen=True, slots=True)
class Document:
    children: list[Node]
