"""Finds people by a typed name. It compares stored keys, since SQLite knows the case of ASCII letters only."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from django.db.models import Exists, OuterRef, Q, QuerySet

from forum.access import is_staff
from forum.markup import Document, clean_text, texts_with_at_sign
from forum.markup.mentions import LONGEST_NAME, Names, name_key
from forum.models import Persona, Post, Thread

MEMBERS = Q(kind=Persona.Kind.OWN, account__is_active=True, hidden=False)
BY_NAME = ("name_key", "name")
MOST_NAMED = 40
FIRST_LETTERS = re.compile(r"@\W{0,5}(\w{1,2})")


def authors_in(thread: Thread) -> QuerySet[Persona]:
    return Persona.objects.filter(_has_posted_in(thread))


def as_shown(persona: Persona) -> Persona:
    """Returns the persona, or for a removed spammer a nameless one: the name may be the spam."""
    return Persona(pk=persona.pk, kind=persona.kind, hidden=True) if persona.hidden else persona


def in_order(people: Iterable[Persona]) -> list[Persona]:
    return sorted(people, key=lambda person: (name_key(person.name), person.name))


def addressable(thread: Thread | None) -> QuerySet[Persona]:
    """Returns whom an @ can mean: those who can read a closed thread; elsewhere any member, and who writes there."""
    if thread is None:
        return Persona.objects.filter(MEMBERS)
    if thread.board is None:
        return Persona.objects.filter(memberships__thread=thread)
    if thread.board.staff_only:
        return Persona.objects.filter(MEMBERS, is_staff("account__"))
    return Persona.objects.filter(MEMBERS | _has_posted_in(thread))


def named(name: str, among: QuerySet[Persona]) -> list[str]:
    """Returns the ids of those who go by this name, whatever its case, accents and spacing."""
    return list(among.filter(name_key=_key(name)).values_list("pk", flat=True))


def mentioned_in(document: Document, thread: Thread | None) -> list[Persona]:
    """Returns those whom a text mentions. Without an @ it takes no query."""
    texts = texts_with_at_sign(document)
    starts = list(dict.fromkeys(name_key(start) for text in texts for start in FIRST_LETTERS.findall(text)))
    if not starts:
        return []
    # One letter, if the second may be a genitive s.
    may_fit = Q(*(Q(name_key__contains=start.removesuffix("s")) for start in starts[:200]), _connector=Q.OR)
    people = addressable(thread).filter(may_fit).exclude(kind=Persona.Kind.NARRATOR)
    rows = list(people.values_list("pk", "name", "account"))
    names = Names(name for _pk, name, _account in rows)
    keys = list(dict.fromkeys(mention.key for text in texts for mention in names.mentions_in(text)))[:MOST_NAMED]
    return [Persona(pk=pk, name=name, account_id=account) for pk, name, account in rows if name_key(name) in keys]


def completions(start: str, thread: Thread | None) -> list[str]:
    """Returns names that complete what was typed. Those who write in the thread come first."""
    key = _key(start)
    people = addressable(thread).filter(Q(name_key__startswith=key) | Q(name_key__contains=f" {key}"))
    people = people.exclude(kind=Persona.Kind.NARRATOR).exclude(name="")
    order = (Exists(thread.posts.filter(author=OuterRef("pk"))).desc(), *BY_NAME) if thread else BY_NAME
    return list(dict.fromkeys(people.order_by(*order).values_list("name", flat=True)[:MOST_NAMED]))[:6]


def similar_to(typed: str, among: QuerySet[Persona]) -> list[str]:
    """Returns up to three other names that hold what was typed, or are nearly it."""
    wanted = _key(typed[:LONGEST_NAME])
    if among.filter(name_key=wanted).exists():
        return []
    by_key = dict(among.order_by("name").values_list("name_key", "name"))
    near = [*get_close_matches(wanted, by_key, cutoff=0.7), *(key for key in by_key if wanted in key)]
    return [by_key[key] for key in dict.fromkeys(near)][:3]


def holding(part: str, among: QuerySet[Persona]) -> QuerySet[Persona]:
    """Returns those whose name holds this part, whatever its case, accents and spacing."""
    return among.filter(name_key__contains=key) if (key := _key(part)) else among


def set_name(people: QuerySet[Persona], name: str) -> None:
    people.update(name=name, name_key=name_key(name))


def _key(typed: str) -> str:
    return name_key(clean_text(typed))


def _has_posted_in(thread: Thread) -> Q:
    """A removed spammer counts only where posts of that account still stand, as in a running game."""
    posts = Post.objects.filter(author=OuterRef("pk"), thread=thread)
    return Q(Exists(posts), hidden=False) | Q(Exists(posts.filter(hidden=False)), hidden=True)
