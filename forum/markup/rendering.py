"""Renders a document as HTML. It is stored, so it holds no word of any one language."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

import nh3

from forum.markup.letters import fold
from forum.markup.mentions import Names
from forum.markup.smileys import with_emoji
from forum.markup.tree import BlockKind, BlockNode, Code, Document, Node, PictureNode, Text

RENDERER_VERSION = 3  # Raise it whenever the same source gives other HTML.

_TAGS = {"a", "blockquote", "br", "cite", "code", "details", "div", "em", "hr", "img", "li", "ol", "pre", "s", "span"}
_TAGS |= {"strong", "summary", "table", "tbody", "td", "th", "tr", "u", "ul"}
_ATTRIBUTES = {"*": {"class"}, "a": {"href"}, "img": {"src", "alt", "loading"}, "ol": {"type"}}
_ATTRIBUTES["table"] = {"tabindex"}


class _How(NamedTuple):
    mark_vote: bool
    mentioned: Names


def render(document: Document, *, mark_vote: bool = False, mentioned: Iterable[str] = ()) -> str:
    """Returns safe HTML for an element of class `bb`.

    `mark_vote` marks own blue and red as counted. An @ is styled only before one of the `mentioned` names.
    """
    # Everything is escaped as it is written; nh3 is a second guard.
    return nh3.clean(
        _nodes(document.children, _How(mark_vote, Names(mentioned))),
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow ugc noopener noreferrer",
    )


def _nodes(nodes: list[Node], how: _How) -> str:
    html = []
    for inline, group in groupby(nodes, _is_inline):
        part = "".join(_linked(link, list(run), how) for link, run in groupby(group, _link))
        # A block brings its own margins, so the line breaks typed around it would only leave holes.
        html.append(part.strip(" \t\n").replace("\n", "<br>") if inline else part)
    return "".join(html)


def _is_inline(node: Node) -> bool:
    return isinstance(node, Text | PictureNode) or (isinstance(node, BlockNode) and node.inline)


def _link(node: Node) -> str:
    return node.style.link if isinstance(node, Text) else ""


def _linked(link: str, nodes: list[Node], how: _How) -> str:
    html = "".join(_node(node, how) for node in nodes)
    return f'<a href="{escape(link)}">{html}</a>' if link else html


def _node(node: Node, how: _How) -> str:
    match node:
        case Text():
            return _text(node, how)
        case BlockNode():
            return _block(node, how)
        case Code(text):
            return f'<pre class="bb-code"><code>{escape(text)}</code></pre>'
        case PictureNode(picture_id, description):
            return f'<img class="bb-picture" src="/pictures/{picture_id}/" alt="{escape(description)}" loading="lazy">'
    return '<hr class="bb-rule">'


def _text(node: Text, how: _How) -> str:
    style = node.style
    if not (words := node.text.strip()):
        return node.text
    html = escape(words) if style.link else _prose(words, how.mentioned)
    for tag, wanted in (("strong", style.bold), ("em", style.italic), ("u", style.underline), ("s", style.strike)):
        if wanted:
            html = f"<{tag}>{html}</{tag}>"
    counted = how.mark_vote and node.has_vote_colour and fold(words).strip()
    if classes := " ".join(f"bb-{name}" for name in (style.colour, style.size, counted and "vote") if name):
        html = f'<span class="{classes}">{html}</span>'
    before, _words, after = node.text.partition(words)
    return before + html + after


def _prose(text: str, mentioned: Names) -> str:
    html, position = [], 0
    for mention in mentioned.mentions_in(text):
        html.append(escape(with_emoji(text[position : mention.start])))
        html.append(f'<span class="bb-mention">@{escape(mention.typed)}</span>')
        position = mention.end
    return "".join(html) + escape(with_emoji(text[position:]))


def _block(block: BlockNode, how: _How) -> str:
    if block.kind == "list":
        return _list(block, how)
    if block.kind == "table":
        return _table(block, how)
    inside, label = _nodes(block.children, how), escape(block.label)
    match block.kind:
        case "quote":
            if block.post_id:
                label = f'<a href="/p/{block.post_id}/">{label} ↑</a>'
            return f'<blockquote class="bb-quote">{label and f"<cite>{label}</cite>"}{inside}</blockquote>'
        case "spoiler" if block.inline:
            return f'<details class="bb-inline-spoiler"><summary>Spoiler</summary><span>{inside}</span></details>'
        case "spoiler":
            return f'<details class="bb-spoiler"><summary>{label or "Spoiler"}</summary><div>{inside}</div></details>'
        case "center":
            return f'<div class="bb-center">{inside}</div>'
    return f"<li>{inside}</li>"


def _list(block: BlockNode, how: _How) -> str:
    items = []
    for are_items, group in groupby(block.children, lambda node: isinstance(node, BlockNode) and node.kind == "item"):
        if html := _nodes(list(group), how):
            items.append(html if are_items else f"<li>{html}</li>")
    if block.label in ("1", "a", "A", "i", "I"):
        return f'<ol class="bb-list" type="{block.label}">{"".join(items)}</ol>'
    return f'<ul class="bb-list">{"".join(items)}</ul>'


def _table(table: BlockNode, how: _How) -> str:
    """Renders a table. Text outside any row or cell gets one of its own, since whatever can count must be seen."""
    rows = []
    for row in _parts(table, "row"):
        cells = [("th" if cell.kind == "heading" else "td", cell) for cell in _parts(row, "cell", "heading")]
        rows.append("".join(f"<{tag}>{_nodes(cell.children, how)}</{tag}>" for tag, cell in cells))
    # The tabindex lets a keyboard scroll a wide table.
    return f'<table class="bb-table" tabindex="0">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _parts(block: BlockNode, *kinds: BlockKind) -> Iterator[BlockNode]:
    for fit, group in groupby(block.children, lambda node: isinstance(node, BlockNode) and node.kind in kinds):
        nodes = list(group)
        if fit:
            yield from (node for node in nodes if isinstance(node, BlockNode))
        elif any(not isinstance(node, Text) or node.text.strip() for node in nodes):
            yield BlockNode(kinds[0], children=nodes)
