"""Keeps the text of a hidden post out of the posts that quote it."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q

from forum.markup import Document
from forum.markup.tree import BlockNode, Node, Style, Text
from forum.models import Post

LEFT_OUT = Text("[…]", Style(), own=False)
MOST_QUOTES = 500


def without_hidden_quotes(post: Post, document: Document) -> Document:
    if not (quoted := list(dict.fromkeys(_quoted(document.children)))[:MOST_QUOTES]):
        return document
    # What becomes of a post in another private thread is not for this one's readers to know.
    known = Q(thread=post.thread_id) | Q(thread__board__staff_only=False)
    hidden = set(Post.objects.filter(known, pk__in=quoted, hidden=True).values_list("pk", flat=True))
    return Document(_emptied(document.children, hidden)) if hidden else document


def _quoted(nodes: list[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, BlockNode):
            if node.post_id:
                yield node.post_id
            yield from _quoted(node.children)


def _emptied(nodes: list[Node], hidden: set[str]) -> list[Node]:
    return [
        replace(node, children=[LEFT_OUT] if node.post_id in hidden else _emptied(node.children, hidden))
        if isinstance(node, BlockNode)
        else node
        for node in nodes
    ]
