"""Parses BBCode into a tree, in one pass, forgiving of tags that are left open or closed in the wrong order."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from forum.markup import attributes, tokens
from forum.markup.colours import classify
from forum.markup.letters import clean_text
from forum.markup.rendering import render
from forum.markup.tree import BlockKind, BlockNode, Code, Document, Node, PictureNode, RuleNode, Style, Text

MAX_LENGTH = 50_000
MAX_DEPTH = 20
MAX_HTML = 6 * MAX_LENGTH  # Room for any text without tags, however much of it has to be escaped.
MENTION_HTML = 32  # What the styling of one mention adds.
ALWAYS_FITS = 3_000  # No character gives 100 of HTML, so a text this short is not measured.

_ALIASES = {"strike": "s", "del": "s", "colour": "color", "centre": "center", "ul": "list", "ol": "list", "li": "*"}
_SWITCHES = {"b": "bold", "i": "italic", "u": "underline", "s": "strike"}
_MARKS = {"**": ["bold"], "***": ["bold", "italic"], "~~": ["strike"], "~~~": ["strike"]}
_BLOCK_KINDS: tuple[BlockKind, ...] = ("quote", "spoiler", "center", "list", "table")
_BLOCKS: dict[str, BlockKind] = {kind: kind for kind in _BLOCK_KINDS}
_TABLE_PARTS: dict[str, BlockKind] = {"tr": "row", "td": "cell", "th": "heading"}
_PARTS = ("item", *_TABLE_PARTS.values())  # They end with the next one, or with their list or table.


class MarkupError(ValueError):
    """A text past a limit. `str(error)` tells its writer why, in his language."""


class _Inline(NamedTuple):
    name: str
    change: dict[str, object]
    scope: int  # How many quotes and spoilers were open around it.


class _OpenBlock(NamedTuple):
    block: BlockNode
    start: int


def parse(source: str) -> Document:
    document = Parser(source).document
    room = MAX_HTML - MENTION_HTML * source.count("@")
    if len(source) > ALWAYS_FITS and len(render(document, mark_vote=True)) > room:
        raise MarkupError(_("This text has too many tags, links or mentions. Remove some, or split it in two."))
    return document


class Parser:
    """Parses on creation. Besides the document it keeps what `quote` needs to enclose the source safely."""

    def __init__(self, source: str) -> None:
        # A browser sends two characters for each line break.
        if len(source) > 2 * MAX_LENGTH or len(source := clean_text(source)) > MAX_LENGTH:
            message = _("This text is too long. The limit is %(limit)s characters.")
            raise MarkupError(message % {"limit": MAX_LENGTH})
        self.source = source
        self.document = Document([])
        self.stray_closers: list[tuple[int, int]] = []
        self.inner_quotes: list[tuple[int, int]] = []
        self.left_open: list[str] = []
        self._blocks: list[_OpenBlock] = []
        self._inlines: list[_Inline] = []
        self._closed_early: set[str] = set()
        self._closing_marks: set[int] = set()
        self._style = Style()
        self._scope = 0
        self._position = 0
        self._read()

    def _read(self) -> None:
        while token := tokens.TOKEN.search(self.source, self._position):
            self._add_text(self.source[self._position : token.start()])
            self._position = token.end()
            if token["link"]:
                self._read_link(token)
            elif token["mark"]:
                self._read_mark(token)
            elif token["pipes"]:
                self._position = start = token.start()
                self.source = self.source[:start] + tokens.table_in_tags(token[0]) + self.source[token.end() :]
            else:
                self._read_tag(token)
        self._add_text(self.source[self._position :])
        self.left_open += [block.kind for block, _start in reversed(self._blocks) if block.kind not in _PARTS]

    def _read_tag(self, tag: re.Match[str]) -> None:
        typed = (tag["quote"] or tag["bare"] or tag["name"]).lower()
        name = _ALIASES.get(typed, typed)
        if name in _TABLE_PARTS:
            self._read_table_part(_TABLE_PARTS[name], tag)
        elif tag["closing"]:
            self._close(name, tag)
        else:
            self._open(name, "=1" if typed == "ol" else tag["author"] or tag["value"] or "", tag)

    def _read_table_part(self, kind: BlockKind, tag: re.Match[str]) -> None:
        if not self._blocks or self._blocks[-1].block.kind not in ("table", *_TABLE_PARTS.values()):
            self._add_text(tag[0])
            return
        while self._blocks[-1].block.kind not in (("table",) if kind == "row" else ("table", "row")):
            self._close_block(tag)
        if not tag["closing"]:
            self._open_block(BlockNode(kind), tag)

    def _open(self, name: str, raw: str, tag: re.Match[str]) -> None:
        value = attributes.value_of(raw.removeprefix(":"))
        if name in _BLOCKS:
            label, post_id = attributes.quoted_author(raw) if name == "quote" else (value, "")
            self._open_block(BlockNode(_BLOCKS[name], label, post_id), tag)
        elif name == "*":
            self._open_item(tag)
        elif name == "hr":
            self._add_between_lines(RuleNode())
        elif name == "code":
            self._read_code()
        elif name == "img" or (name == "url" and not value):
            self._read_address(name, value, tag)
        elif not value and self._close_inline(name):
            return  # The slash was forgotten: [color=blue]Hase[color].
        elif name in _SWITCHES:
            self._open_inline(name, {_SWITCHES[name]: True})
        elif name == "color":
            self._open_inline(name, {"colour": classify(value)})
        elif name == "size":
            self._open_inline(name, {"size": attributes.size(value)})
        else:
            self._open_inline(name, {"link": attributes.address(value)} if name == "url" else {})

    def _close(self, name: str, tag: re.Match[str]) -> None:
        if name not in _BLOCKS:
            self._close_inline(name)
        elif self._is_open(name):
            while (kind := self._close_block(tag)) != name:
                self._closed_early.add(kind)
        else:
            self.stray_closers.append(tag.span())
            if name not in self._closed_early:
                self._add_text(tag[0])
            self._closed_early.discard(name)

    def _is_open(self, kind: str) -> bool:
        return any(block.kind == kind for block, _start in self._blocks)

    def _open_block(self, block: BlockNode, tag: re.Match[str]) -> None:
        self._add_between_lines(block)
        self._blocks.append(_OpenBlock(block, tag.start()))
        self._scope += block.kind in ("quote", "spoiler")
        self._check_depth()

    def _close_block(self, tag: re.Match[str]) -> BlockKind:
        block, start = self._blocks.pop()
        if block.kind == "quote" and self._is_open("quote") and tag["quote"]:
            self.inner_quotes.append((start, tag.end()))
        self._scope -= block.kind in ("quote", "spoiler")
        # A colour left open in a quote must not spill into the writer's own words.
        self._inlines = [inline for inline in self._inlines if inline.scope <= self._scope]
        self._end_link()
        return block.kind

    def _open_item(self, tag: re.Match[str]) -> None:
        if self._blocks and self._blocks[-1].block.kind == "item":
            self._close_block(tag)
        if self._blocks and self._blocks[-1].block.kind == "list":
            self._open_block(BlockNode("item"), tag)
        else:
            self._add_text("• ")

    def _open_inline(self, name: str, change: dict[str, object]) -> None:
        if name == "url":
            self._end_link()
        self._inlines.append(_Inline(name, change, self._scope))
        self._check_depth()
        self._restyle()

    def _close_inline(self, name: str) -> bool:
        """Closes the latest such tag, but from inside a quote never one of the quoter's."""
        for index, inline in reversed(list(enumerate(self._inlines))):
            if inline.name == name and (inline.scope == self._scope or not self._is_open("quote")):
                del self._inlines[index]
                self._restyle()
                return True
        return False

    def _end_link(self) -> None:
        self._inlines = [inline for inline in self._inlines if inline.name != "url"]
        self._restyle()

    def _restyle(self) -> None:
        changes = {key: value for inline in self._inlines for key, value in inline.change.items()}
        self._style = Style._make((Style()._asdict() | changes).values())

    def _check_depth(self) -> None:
        if len(self._inlines) + sum(block.kind not in _PARTS for block, _start in self._blocks) > MAX_DEPTH:
            message = _("This text has more than %(limit)s tags inside each other. Close or remove some of them.")
            raise MarkupError(message % {"limit": MAX_DEPTH})

    def _read_code(self) -> None:
        end = tokens.CODE_END.search(self.source, self._position)
        self._add_between_lines(Code(self.source[self._position : end.start() if end else None].strip("\n")))
        self._position = end.end() if end else len(self.source)
        if not end:
            self.left_open.append("code")

    def _read_address(self, name: str, description: str, tag: re.Match[str]) -> None:
        if not (rest := tokens.ADDRESS_AND_END.match(self.source, self._position)):
            self._add_text(tag[0])
            return
        self._position = rest.end()
        if name == "img" and (picture := attributes.OWN_PICTURE.fullmatch(rest[1].strip())):
            self._end_link()
            self._children().append(PictureNode(picture[1], description))
        else:
            self._add_text(rest[1].strip(), link=attributes.address(rest[1]))

    def _read_link(self, found: re.Match[str]) -> None:
        end = min([found.end(), *(place for place in self._closing_marks if place > found.start())])
        link = tokens.without_punctuation(self.source[found.start() : end])
        self._add_text(link, link=attributes.address(link))
        self._position = found.start() + len(link)

    def _read_mark(self, mark: re.Match[str]) -> None:
        if mark.start() in self._closing_marks:
            self._closing_marks.remove(mark.start())
            if mark[0] != "||":
                self._close_inline(mark[0])
            elif self._blocks and self._blocks[-1].block.inline:
                self._close_block(mark)
        elif (closer := tokens.closing_mark(self.source, mark)) is None:
            self._add_text(mark[0])
        else:
            self._closing_marks.add(closer)
            if mark[0] == "||":
                self._open_block(BlockNode("spoiler", inline=True), mark)
            else:
                self._open_inline(mark[0], dict.fromkeys(_MARKS[mark[0]], True))

    def _add_text(self, text: str, link: str = "") -> None:
        if text:
            style = self._style._replace(link=link) if link and not self._style.link else self._style
            self._children().append(Text(text, style, own=not self._scope and not style.strike))

    def _add_between_lines(self, node: Node) -> None:
        self._end_link()
        self._children().append(node)

    def _children(self) -> list[Node]:
        return self._blocks[-1].block.children if self._blocks else self.document.children
