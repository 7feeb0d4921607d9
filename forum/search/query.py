"""Finds the posts that a typed search means. Nothing is ranked, so hidden posts sway nothing."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import BooleanField, ExpressionWrapper, F, Func, Max, Q, QuerySet, TextField, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Concat

from forum.models import Post, PostWords
from forum.search.words import index_words

MOST_TERMS = 10
SHORTEST_PREFIX = 3
AUTHORS_NEWEST = ("-created_at", "-words__pk")  # An order in which an index holds one author's posts.
QUOTATION_MARKS = str.maketrans("„“”«»", '"""""')
MATCHES_ON_SQLITE = "SELECT rowid FROM forum_fts WHERE forum_fts MATCH %s"
# The array makes it use the index. It takes any prefix for common, and would go post by post through the site.
MATCHES_ON_POSTGRESQL = """ARRAY(
    SELECT id FROM forum_postwords WHERE to_tsvector('simple', words) @@ to_tsquery('simple', %s) AND id >= %s)"""
READ_FIRST = (400, 3000)
LOOKED_UP_FIRST = 40_000
COMMON_SHARE = 0.05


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


def newest_matches(posts: QuerySet[Post], terms: list[SearchTerm], count: int, *, is_narrowed: bool) -> list[str]:
    """Returns the ids of the first posts that hold every term. `is_narrowed` says they are a thread's or an author's.

    The index costs as much as a term has matches on the whole site. So the newest posts are read first, which
    settles common words, and of what is left only the uncommon terms are looked up.
    """
    with _in_index_order() if connection.vendor == "postgresql" and not is_narrowed else nullcontext():
        return _newest_matches(posts, terms, count, is_narrowed)


def _newest_matches(posts: QuerySet[Post], terms: list[SearchTerm], count: int, is_narrowed: bool) -> list[str]:
    posts = posts.alias(spaced=Concat(Value(" "), "words__words", Value(" "), output_field=TextField()))
    marks = [Q(spaced__contains=f" {' '.join(term.words)}{'' if term.is_prefix else ' '}") for term in terms]
    rows = posts.filter(words__isnull=False).values_list("pk", *(ExpressionWrapper(m, BooleanField()) for m in marks))
    for depth in READ_FIRST:
        newest = list(rows[:depth])
        found = [pk for pk, *held in newest if all(held)]
        if len(found) >= count or len(newest) < depth:
            return found[:count]
        shares = [sum(row[place] for row in newest) / len(newest) for place in range(1, len(terms) + 1)]
        uncommon = [term for term, share in zip(terms, shares, strict=True) if share < COMMON_SHARE]
        if uncommon and not is_narrowed:
            break  # The index is cheaper than reading on.
    for matches in _lookups(posts, uncommon or terms, is_narrowed):
        if len(found := list(matches.filter(*marks).values_list("pk", flat=True)[:count])) == count:
            break
    return found


@contextmanager
def _in_index_order() -> Iterator[None]:
    """Makes PostgreSQL walk the newest posts and stop when it has enough, without workers or a compiler for it.

    Most threads are private, so it takes few posts to be readable. It would rather sort those, or hold them in a list
    that it runs through for each row.
    """
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute(
                "SET LOCAL enable_sort = off; SET LOCAL enable_material = off; "
                "SET LOCAL jit = off; SET LOCAL max_parallel_workers_per_gather = 0"
            )
        yield
        transaction.set_rollback(True)  # Ends the settings.


def _lookups(posts: QuerySet[Post], terms: list[SearchTerm], is_narrowed: bool) -> Iterator[QuerySet[Post]]:
    """Yields the matches in the index. The last has them all; one before it is cheaper, and has only the newest."""
    # A word holds only letters and digits, so it cannot be taken for either query language's own signs.
    if connection.vendor == "sqlite":
        query = " AND ".join(f'"{" ".join(term.words)}"{"*" * term.is_prefix}' for term in terms)
        matches = RawSQL(MATCHES_ON_SQLITE, [query])
        # Without the sum, SQLite walks through all the matches for each post of the thread or the author.
        by_sum = posts.alias(row=F("words__pk") + 0).filter(row__in=matches)
        yield by_sum if is_narrowed else posts.filter(words__pk__in=matches)
        return
    query = " & ".join(f"({' <-> '.join(term.words)}{':*' * term.is_prefix})" for term in terms)
    recent = 0 if is_narrowed else PostWords.objects.aggregate(id=Max("pk", default=0))["id"] - LOOKED_UP_FIRST
    for first in (recent, 0) if recent > 0 else (0,):
        # Unlike IN, this can be followed through the index in order.
        matches = RawSQL(MATCHES_ON_POSTGRESQL, [query, first])
        is_among = Func("words__pk", matches, template="%(expressions)s", arg_joiner=" = ANY ")
        yield posts.filter(ExpressionWrapper(is_among, BooleanField()), words__isnull=False)
