"""Writes a quote that holds all of the quoted text, whatever its tags and whatever its author's name."""

import re
from collections.abc import Callable, Iterable

from forum.markup.letters import clean_text
from forum.markup.parser import Parser
from forum.markup.tree import BlockKind, BlockNode, Document

LEFT_OUT = "[…]"


def quote(name: str, post_id: object, source: str) -> str:
    """Returns BBCode that quotes a post and links back to it. Quotes within its quotes are left out."""
    parsed = Parser(source)
    cuts = [(start, end, "…") for start, end in parsed.inner_quotes]
    # A closing tag too many would end our quote early and make the rest, a vote perhaps, the quoter's own.
    cuts += [(start, end, f"({parsed.source[start + 1 : end - 1]})") for start, end in parsed.stray_closers]
    body = _cut(parsed.source, cuts).strip()
    closers = "".join(f"\n[/{tag}]" for tag in parsed.left_open)
    author = re.sub(r'["\\]', r"\\\g<0>", " ".join(clean_text(name).split())[:150])
    return f'[quote="{author}" post={post_id}]\n{body}{closers}\n[/quote]\n'


def with_quotes_emptied(source: str, choose: Callable[[Document], Iterable[BlockNode]]) -> str:
    """Returns the source without the contents of the quotes that `choose` picks from its tree."""
    parsed = _LocatingParser(source)
    end = len(parsed.source)
    chosen = map(id, choose(parsed.document))
    return _cut(parsed.source, [(parsed.starts[each], parsed.ends.get(each, end), LEFT_OUT) for each in chosen])


class _LocatingParser(Parser):
    """Notes where the contents of each block start and end, by the block's `id`."""

    def __init__(self, source: str) -> None:
        self.starts: dict[int, int] = {}
        self.ends: dict[int, int] = {}
        super().__init__(source)

    def _open_block(self, block: BlockNode, tag: re.Match[str]) -> None:
        self.starts[id(block)] = tag.end()
        super()._open_block(block, tag)

    def _close_block(self, tag: re.Match[str]) -> BlockKind:
        self.ends[id(self._blocks[-1].block)] = tag.start()
        return super()._close_block(tag)


def _cut(source: str, cuts: list[tuple[int, int, str]]) -> str:
    pieces, position = [], 0
    for start, end, replacement in sorted(cuts):
        if start >= position:
            # The line break keeps the text on both sides from joining into a new tag.
            pieces += [source[position:start], replacement, "\n"]
            position = end
    return "".join([*pieces, source[position:]])
