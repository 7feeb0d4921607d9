"""Keeps the text of a hidden post out of the posts that quote it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from django.db.models import Q, QuerySet

from forum import markup
from forum.markup import Document
from forum.markup.mentions import name_key
from forum.markup.quoting import LEFT_OUT, with_quotes_emptied
from forum.markup.tree import BlockNode, Node, Style, Text
from forum.models import Post
from forum.search.words import index_words
from forum.sql import prepared

MOST_QUOTES = 500
MOST_COMPARED = 50
TELLING_WORDS = 6  # Fewer could be anybody's.


def without_hidden_quotes(post: Post, document: Document) -> Document:
    hidden = _hidden_quotes(post, document)
    return Document(_emptied(document.children, set(map(id, hidden)))) if hidden else document


def quotable_source(post: Post) -> str:
    """Returns a post's text with no more in it than its page shows."""
    return with_quotes_emptied(post.source, lambda document: _hidden_quotes(post, document))


def has_unlinked_quote(document: Document) -> bool:
    return any(not quote.post_id for quote in _quotes(document.children))


def _hidden_quotes(post: Post, document: Document) -> list[BlockNode]:
    quotes = list(_quotes(document.children))
    linked, unlinked = [each for each in quotes if each.post_id], [each for each in quotes if not each.post_id]
    return (_naming_hidden(post, linked) if linked else []) + (_copying_hidden(post, unlinked) if unlinked else [])


def _naming_hidden(post: Post, quotes: list[BlockNode]) -> list[BlockNode]:
    named = list(dict.fromkeys(quote.post_id for quote in quotes))[:MOST_QUOTES]
    # What becomes of a post in another private thread is not for this one's readers to know.
    known = Q(thread=post.thread_id) | Q(thread__board__staff_only=False)
    hidden = set(Post.objects.filter(known, pk__in=named, hidden=True).values_list("pk", flat=True))
    return [quote for quote in quotes if quote.post_id in hidden]


def _copying_hidden(post: Post, quotes: list[BlockNode]) -> list[BlockNode]:
    """Returns the quotes that repeat an earlier hidden post of the thread: under its author's name, or at length."""
    said = []
    for name, source in _hidden_before(post.thread_id, post.number):
        with suppress(markup.MarkupError):
            said.append((name_key(name), " ".join(["", *_words(markup.parse(source)), ""])))

    def is_copy(quote: BlockNode) -> bool:
        words, label = _words(Document(quote.children)), name_key(quote.label)
        run, is_telling = " ".join(["", *words, ""]), len(words) >= TELLING_WORDS
        return bool(words) and any(run in text and (label == name or (is_telling and not label)) for name, text in said)

    return [quote for quote in quotes[:MOST_QUOTES] if is_copy(quote)] if said else []


@prepared
def _hidden_before(thread_id: str, number: int) -> QuerySet[Post, tuple[str, str]]:
    earlier = Post.objects.filter(thread=thread_id, number__lt=number, hidden=True).order_by("-number")
    return earlier.values_list("author__name", "source")[:MOST_COMPARED]


def _words(document: Document) -> list[str]:
    return index_words(markup.plain_text(document, quotes=False))


def _quotes(nodes: list[Node]) -> Iterator[BlockNode]:
    for node in nodes:
        if isinstance(node, BlockNode):
            if node.kind == "quote":
                yield node
            yield from _quotes(node.children)


def _emptied(nodes: list[Node], hidden: set[int]) -> list[Node]:
    left_out: list[Node] = [Text(LEFT_OUT, Style(), own=False)]
    return [
        replace(node, children=left_out if id(node) in hidden else _emptied(node.children, hidden))
        if isinstance(node, BlockNode)
        else node
        for node in nodes
    ]
