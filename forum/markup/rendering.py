"""Renders a document as HTML. It is stored, so it holds no word of any one language."""

from html import escape
from itertools import groupby

import nh3

from forum.markup.contents import MENTION
from forum.markup.letters import fold
from forum.markup.smileys import with_emoji
from forum.markup.tree import BlockNode, Code, Document, Node, PictureNode, Text

RENDERER_VERSION = 1  # Raise it whenever the same source gives other HTML.

_TAGS = {"a", "blockquote", "br", "cite", "code", "details", "div", "em", "hr", "img", "li", "ol", "pre", "s", "span"}
_TAGS |= {"strong", "summary", "u", "ul"}
_ATTRIBUTES = {"*": {"class"}, "a": {"href"}, "img": {"src", "alt", "loading"}, "ol": {"type"}}


def render(document: Document, *, mark_vote: bool = False) -> str:
    """Returns safe HTML for an element of class `bb`. `mark_vote` marks own blue and red as counted."""
    # Everything is escaped as it is written; nh3 is a second guard.
    return nh3.clean(
        _nodes(document.children, mark_vote),
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow ugc noopener noreferrer",
    )


def _nodes(nodes: list[Node], mark_vote: bool) -> str:
    html = []
    for inline, group in groupby(nodes, lambda node: isinstance(node, Text | PictureNode)):
        part = "".join(_linked(link, list(run), mark_vote) for link, run in groupby(group, _link))
        # A block brings its own margins, so the line breaks typed around it would only leave holes.
        html.append(part.strip(" \t\n").replace("\n", "<br>") if inline else part)
    return "".join(html)


def _link(node: Node) -> str:
    return node.style.link if isinstance(node, Text) else ""


def _linked(link: str, nodes: list[Node], mark_vote: bool) -> str:
    html = "".join(_node(node, mark_vote) for node in nodes)
    return f'<a href="{escape(link)}">{html}</a>' if link else html


def _node(node: Node, mark_vote: bool) -> str:
    match node:
        case Text():
            return _text(node, mark_vote)
        case BlockNode():
            return _block(node, mark_vote)
        case Code(text):
            return f'<pre class="bb-code"><code>{escape(text)}</code></pre>'
        case PictureNode(picture_id, description):
            return f'<img class="bb-picture" src="/pictures/{picture_id}/" alt="{escape(description)}" loading="lazy">'
    return '<hr class="bb-rule">'


def _text(node: Text, mark_vote: bool) -> str:
    style = node.style
    if not (words := node.text.strip()):
        return node.text
    html = escape(words) if style.link else _prose(words)
    for tag, wanted in (("strong", style.bold), ("em", style.italic), ("u", style.underline), ("s", style.strike)):
        if wanted:
            html = f"<{tag}>{html}</{tag}>"
    counted = mark_vote and node.has_vote_colour and fold(words).strip()
    if classes := " ".join(f"bb-{name}" for name in (style.colour, style.size, counted and "vote") if name):
        html = f'<span class="{classes}">{html}</span>'
    before, _words, after = node.text.partition(words)
    return before + html + after


def _prose(text: str) -> str:
    html, position = [], 0
    for mention in MENTION.finditer(text):
        html.append(escape(with_emoji(text[position : mention.start()])))
        html.append(f'<span class="bb-mention">@{escape(mention[1] or mention[2])}</span>')
        position = mention.end()
    return "".join(html) + escape(with_emoji(text[position:]))


def _block(block: BlockNode, mark_vote: bool) -> str:
    if block.kind == "list":
        return _list(block, mark_vote)
    inside, label = _nodes(block.children, mark_vote), escape(block.label)
    match block.kind:
        case "quote":
            if block.post_id:
                label = f'<a href="/p/{block.post_id}/">{label} ↑</a>'
            return f'<blockquote class="bb-quote">{label and f"<cite>{label}</cite>"}{inside}</blockquote>'
        case "spoiler":
            return f'<details class="bb-spoiler"><summary>{label or "Spoiler"}</summary><div>{inside}</div></details>'
        case "center":
            return f'<div class="bb-center">{inside}</div>'
    return f"<li>{inside}</li>"


def _list(block: BlockNode, mark_vote: bool) -> str:
    items = []
    for are_items, group in groupby(block.children, lambda node: isinstance(node, BlockNode) and node.kind == "item"):
        if html := _nodes(list(group), mark_vote):
            items.append(html if are_items else f"<li>{html}</li>")
    if block.label in ("1", "a", "A", "i", "I"):
        return f'<ol class="bb-list" type="{block.label}">{"".join(items)}</ol>'
    return f'<ul class="bb-list">{"".join(items)}</ul>'
