"""Finds people by a typed name. Names are compared here, since SQLite knows the case of ASCII letters only."""

from collections.abc import Iterable
from itertools import islice

from django.db import connection
from django.db.models import Exists, Func, IntegerField, OuterRef, Q, QuerySet
from django.db.models.functions import Length

from forum.markup import clean_text, fold
from forum.models import Persona, Post, Thread

MEMBERS = Q(kind=Persona.Kind.OWN, account__is_active=True, hidden=False)


def authors_in(thread: Thread) -> QuerySet[Persona]:
    return Persona.objects.filter(_has_posted_in(thread))


def in_order(people: Iterable[Persona]) -> list[Persona]:
    return sorted(people, key=lambda person: (_key(person.name), person.name))


def addressable(thread: Thread | None) -> QuerySet[Persona]:
    """Returns whom an @ can mean: a private thread's members; elsewhere any member, and whoever writes there."""
    if thread is None:
        return Persona.objects.filter(MEMBERS)
    if thread.board_id is None:
        return Persona.objects.filter(memberships__thread=thread)
    return Persona.objects.filter(MEMBERS | _has_posted_in(thread))


def named(name: str, among: QuerySet[Persona]) -> list[str]:
    """Returns the ids of those who go by this name, whatever its case, accents and spacing."""
    wanted = _key(name)
    return [pk for pk, candidate in _may_hold(wanted, among).values_list("pk", "name") if _key(candidate) == wanted]


def completions(start: str, thread: Thread | None) -> list[str]:
    """Returns names that complete what was typed. Those who write in the thread come first."""
    start = _key(start)
    people = _may_hold(start, addressable(thread)).exclude(kind=Persona.Kind.NARRATOR).exclude(name="")
    if thread:
        people = people.order_by(_has_posted_in(thread).desc(), "name")
    names = (people if thread else people.order_by("name")).values_list("name", flat=True)
    return list(islice((name for name in dict.fromkeys(names) if f" {start}" in f" {_key(name)}"), 6))


def _may_hold(key: str, people: QuerySet[Persona]) -> QuerySet[Persona]:
    """Has the database leave out the names in plain ASCII that lack one of the key's words."""
    if not (words := clean_text(key).split()[:5]):
        return people
    size = "LENGTH(CAST(%(expressions)s AS BLOB))" if connection.vendor == "sqlite" else "OCTET_LENGTH(%(expressions)s)"
    people = people.alias(size=Func("name", template=size, output_field=IntegerField()))
    has_words = Q(*(Q(name__icontains=word) for word in words))
    return people.filter(has_words | Q(size__gt=Length("name")))


def _has_posted_in(thread: Thread) -> Exists:
    return Exists(Post.objects.filter(author=OuterRef("pk"), thread=thread))


def _key(name: str) -> str:
    return " ".join(fold(name).split())
