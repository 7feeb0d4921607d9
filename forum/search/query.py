"""Turns a typed search into a condition on posts. Nothing is ranked, so hidden posts sway nothing."""

from typing import NamedTuple

from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.expressions import RawSQL

from forum.models import Post
from forum.search.words import index_words
from forum.sql import first_row

MOST_TERMS = 10
SHORTEST_PREFIX = 3
AUTHORS_NEWEST = ("-created_at", "-words__pk")  # An order in which an index holds one author's posts.
QUOTATION_MARKS = str.maketrans("„“”«»", '"""""')
MATCHES = {
    "sqlite": "SELECT rowid FROM forum_fts WHERE forum_fts MATCH %s",
    "postgresql": "SELECT id FROM forum_postwords WHERE to_tsvector('simple', words) @@ to_tsquery('simple', %s)",
}
# PostgreSQL takes any unknown prefix to be in one post of fifty, and then looks for it post by post, newest first.
# For a word that is rarer that means reading the whole site, so it is made to collect all matches from the index.
RARE_MATCHES = f"SELECT unnest(ARRAY({MATCHES['postgresql']}))"
IS_RARE = """
SELECT COUNT(*) < 6 FROM (SELECT words FROM forum_postwords ORDER BY id DESC LIMIT 300) newest
 WHERE to_tsvector('simple', words) @@ to_tsquery('simple', %s)
"""


class SearchTerm(NamedTuple):
    words: list[str]
    is_prefix: bool  # "wolf" also finds "wolfsbane", and a stem finds its Polish endings.


def terms_in(typed: str) -> list[SearchTerm]:
    """Splits a search into terms, which must all be found. What stands between quotation marks is one term."""
    terms = []
    for place, part in enumerate(typed.translate(QUOTATION_MARKS).split('"')):
        words = index_words(part)
        if place % 2 == 0:
            terms += [SearchTerm([word], len(word) >= SHORTEST_PREFIX) for word in words]
        elif words:
            terms.append(SearchTerm(words[:MOST_TERMS], False))
    return terms[:MOST_TERMS]


def matching(posts: QuerySet[Post], terms: list[SearchTerm], *, in_one_thread: bool) -> QuerySet[Post]:
    # A word holds only letters and digits, so it cannot be taken for either query language's own signs.
    if connection.vendor == "sqlite":
        query = " AND ".join(f'"{" ".join(term.words)}"{"*" * term.is_prefix}' for term in terms)
    else:
        query = " & ".join(f"({' <-> '.join(term.words)}{':*' * term.is_prefix})" for term in terms)
    is_rare = connection.vendor == "postgresql" and first_row(IS_RARE, query) == (True,)
    matches = RawSQL(RARE_MATCHES if is_rare else MATCHES[connection.vendor], [query])
    if in_one_thread and connection.vendor == "sqlite":
        # Without the sum, SQLite walks through all the matches for each post of the thread.
        return posts.alias(row=F("words__pk") + 0).filter(row__in=matches)
    return posts.filter(words__pk__in=matches)
