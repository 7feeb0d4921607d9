"""Extracts what a document says, apart from how it looks."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from forum.markup.tree import BlockNode, Code, Colour, Document, Node, PictureNode, Text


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


def texts_with_at_sign(document: Document) -> list[str]:
    """Returns the runs of text that may hold a mention. A quote mentions nobody anew."""
    nodes = _walk(document.children, quotes=False)
    return [node.text for node in nodes if isinstance(node, Text) and "@" in node.text and not node.style.link]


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
