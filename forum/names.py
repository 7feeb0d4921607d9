"""Finds people by a typed name. Names are compared here, since SQLite knows the case of ASCII letters only."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from django.db import connection
from django.db.models import Exists, Func, IntegerField, OuterRef, Q, QuerySet
from django.db.models.functions import Length

from forum.markup import Document, clean_text, texts_with_at_sign
from forum.markup.mentions import LONGEST_NAME, Names, name_key
from forum.models import Persona, Post, Thread

MEMBERS = Q(kind=Persona.Kind.OWN, account__is_active=True, hidden=False)
MOST_NAMED = 40
FIRST_LETTERS = re.compile(r"@\W{0,5}(\w{1,2})")


def authors_in(thread: Thread) -> QuerySet[Persona]:
    return Persona.objects.filter(_has_posted_in(thread))


def in_order(people: Iterable[Persona]) -> list[Persona]:
    return sorted(people, key=lambda person: (name_key(person.name), person.name))


def addressable(thread: Thread | None) -> QuerySet[Persona]:
    """Returns whom an @ can mean: a private thread's members; elsewhere any member, and whoever writes there."""
    if thread is None:
        return Persona.objects.filter(MEMBERS)
    if thread.board_id is None:
        return Persona.objects.filter(memberships__thread=thread)
    return Persona.objects.filter(MEMBERS | _has_posted_in(thread))


def named(name: str, among: QuerySet[Persona]) -> list[str]:
    """Returns the ids of those who go by this name, whatever its case, accents and spacing."""
    wanted = name_key(name)
    return [pk for pk, candidate in _may_hold(wanted, among).values_list("pk", "name") if name_key(candidate) == wanted]


def mentioned_in(document: Document, thread: Thread | None) -> list[Persona]:
    """Returns those whom a text mentions. Without an @ it takes no query."""
    texts = texts_with_at_sign(document)
    starts = list(dict.fromkeys(name_key(start) for text in texts for start in FIRST_LETTERS.findall(text)))
    if not starts:
        return []
    # One letter, if the second may be a genitive s.
    may_fit = Q(*(Q(name__icontains=start.removesuffix("s")) for start in starts[:200]), _connector=Q.OR)
    people = _ascii_only_if(may_fit, addressable(thread).exclude(kind=Persona.Kind.NARRATOR))
    rows = list(people.values_list("pk", "name", "account"))
    names = Names(name for _pk, name, _account in rows)
    keys = list(dict.fromkeys(mention.key for text in texts for mention in names.mentions_in(text)))[:MOST_NAMED]
    return [Persona(pk=pk, name=name, account_id=account) for pk, name, account in rows if name_key(name) in keys]


def completions(start: str, thread: Thread | None) -> list[str]:
    """Returns names that complete what was typed. Those who write in the thread come first."""
    start = name_key(start)
    people = _may_hold(start, addressable(thread)).exclude(kind=Persona.Kind.NARRATOR).exclude(name="")
    if thread:
        people = people.order_by(_has_posted_in(thread).desc(), "name")
    names = (people if thread else people.order_by("name")).values_list("name", flat=True)
    return list(islice((name for name in dict.fromkeys(names) if f" {start}" in f" {name_key(name)}"), 6))


def similar_to(typed: str, among: QuerySet[Persona]) -> list[str]:
    """Returns up to three other names that hold what was typed, or are nearly it."""
    wanted = name_key(typed[:LONGEST_NAME])
    by_key = {name_key(name): name for name in among.order_by("name").values_list("name", flat=True)}
    if wanted in by_key:
        return []
    near = [*get_close_matches(wanted, by_key, cutoff=0.7), *(key for key in by_key if wanted in key)]
    return [by_key[key] for key in dict.fromkeys(near)][:3]


def _may_hold(key: str, people: QuerySet[Persona]) -> QuerySet[Persona]:
    """Has the database leave out the names in plain ASCII that lack one of the key's words."""
    if not (words := clean_text(key).split()[:5]):
        return people
    return _ascii_only_if(Q(*(Q(name__icontains=word) for word in words)), people)


def _ascii_only_if(condition: Q, people: QuerySet[Persona]) -> QuerySet[Persona]:
    size = "LENGTH(CAST(%(expressions)s AS BLOB))" if connection.vendor == "sqlite" else "OCTET_LENGTH(%(expressions)s)"
    people = people.alias(size=Func("name", template=size, output_field=IntegerField()))
    return people.filter(condition | Q(size__gt=Length("name")))


def _has_posted_in(thread: Thread) -> Exists:
    return Exists(Post.objects.filter(author=OuterRef("pk"), thread=thread))
