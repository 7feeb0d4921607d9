"""Extracts what a document says, apart from how it looks."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from forum.markup.tree import BlockNode, Code, Colour, Document, Node, PictureNode, Text

MENTION = re.compile(r"""(?<![\w@/])@(?:["„“]([^"“”\n]{1,60})["“”]|(\w+(?:[.'’-]\w+)*))""")


class Words(NamedTuple):
    text: str
    colour: Colour | None = None
    is_address: bool = False


def own_words(document: Document) -> list[Words]:
    """Returns the text outside quotes, code, spoilers and strikes. Whatever is left out leaves a line break."""
    pieces = (
        Words(node.text, node.style.colour, _is_address(node)) if isinstance(node, Text) and node.own else Words("\n")
        for node in _walk(document.children, quotes=False)
    )
    return [Words("".join(piece.text for piece in run), *look) for look, run in groupby(pieces, lambda p: p[1:])]


def plain_text(document: Document, *, quotes: bool = True, spoilers: bool = True) -> str:
    """Returns the text without tags. An excerpt will want `spoilers=False`, a search by author `quotes=False`."""
    text = "".join(
        node.text if isinstance(node, Text) else f"\n{node.text}\n" if isinstance(node, Code) else "\n"
        for node in _walk(document.children, quotes=quotes, spoilers=spoilers)
    )
    return "\n".join(" ".join(words) for line in text.split("\n") if (words := line.split()))


def mentions(document: Document) -> list[str]:
    """Returns each name after an @, once, as typed. A quote mentions nobody anew."""
    texts = (
        node.text for node in _walk(document.children, quotes=False) if isinstance(node, Text) and not node.style.link
    )
    return list(dict.fromkeys(found[1] or found[2] for text in texts for found in MENTION.finditer(text)))


def quoted_posts(document: Document) -> list[str]:
    """Returns the ids of the directly quoted posts, as typed: they may not exist, or be closed to the writer."""
    blocks = (node for node in _walk(document.children, quotes=False) if isinstance(node, BlockNode))
    return list(dict.fromkeys(block.post_id for block in blocks if block.post_id))


def pictures(document: Document) -> list[str]:
    """Returns the ids of all uploads shown, as typed."""
    return list(dict.fromkeys(node.picture_id for node in _walk(document.children) if isinstance(node, PictureNode)))


def _is_address(node: Text) -> bool:
    """Says whether a link shows where it leads, unlike [url=/members/Max]Max[/url]."""
    return bool(node.style.link) and node.style.link.removeprefix("https://") == node.text.removeprefix("https://")


def _walk(nodes: list[Node], *, quotes: bool = True, spoilers: bool = True) -> Iterator[Node]:
    """Yields every node in reading order; a block that is entered comes once before and once after its contents."""
    for node in nodes:
        yield node
        if isinstance(node, BlockNode) and (quotes or node.kind != "quote") and (spoilers or node.kind != "spoiler"):
            yield from _walk(node.children, quotes=quotes, spoilers=spoilers)
            yield node
