"""Cuts the excerpts that lists of posts show."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from forum.actions.post_text import read_unchecked
from forum.markup import fold, plain_text
from forum.models import Post
from forum.search.query import SearchTerm
from forum.search.words import WORD
from forum.times import with_local_times

LENGTH = 260
LEAD_IN = 80


class Hit(NamedTuple):
    post: Post
    section: str
    excerpt: list[tuple[str, str]]  # Pairs of plain text and the match that follows it, if any.


def excerpts(posts: Iterable[Post], terms: Sequence[SearchTerm] = ()) -> list[Hit]:
    return [
        Hit(post, post.thread.sections[post.section - 1]["title"] if post.section else "", _excerpt(post, terms))
        for post in posts
    ]


def _excerpt(post: Post, terms: Sequence[SearchTerm]) -> list[tuple[str, str]]:
    """Returns the author's own words around the first match, without quotes and spoilers."""
    own = plain_text(read_unchecked(post.source)[1], quotes=False, spoilers=False)
    if post.style != Post.Style.PLAIN:
        own = with_local_times(own)
    text = " ".join(f"{own} {with_local_times(post.facts)}".split())
    whole = {word for term in terms for word in term.words}
    prefixes = tuple(term.words[0] for term in terms if term.is_prefix)

    def is_match(word: str) -> bool:
        return (folded := fold(word)) in whole or folded.startswith(prefixes)

    first = next((word.start() for word in WORD.finditer(text) if is_match(word[0])), 0) if terms else 0
    start = text.find(" ", first - LEAD_IN, first) + 1 or first if first > LEAD_IN else 0
    shown = text[start : start + LENGTH]
    shown = ("… " if start else "") + shown + (" …" if start + LENGTH < len(text) else "")
    pairs, position = [], 0
    for word in WORD.finditer(shown):
        if is_match(word[0]):
            pairs.append((shown[position : word.start()], word[0]))
            position = word.end()
    return [*pairs, (shown[position:], "")]
