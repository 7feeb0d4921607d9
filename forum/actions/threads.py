from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet

from forum.models import Board, Membership, Notification, Persona, Section, Thread
from forum.sql import prepared

if TYPE_CHECKING:
    from forum.users import User


def own_persona(user: User) -> Persona:
    return _own_personas(user.pk)[0]


@transaction.atomic(savepoint=False)
def create_thread(
    kind: str, title: str, board: Board | None = None, members: Iterable[Persona] = (), owner: str = ""
) -> Thread:
    thread = Thread.objects.create(kind=kind, title=title[:200], board=board, owner=owner)
    Membership.objects.bulk_create(Membership(thread=thread, persona=persona) for persona in dict.fromkeys(members))
    return thread


@transaction.atomic(savepoint=False)
def set_members(thread: Thread, personas: Iterable[Persona]) -> None:
    wanted = {persona.pk for persona in personas}
    present = set(thread.memberships.values_list("persona", flat=True))
    Membership.objects.bulk_create(
        [Membership(thread=thread, persona_id=pk) for pk in wanted - present], ignore_conflicts=True
    )
    if gone := present - wanted:
        thread.memberships.filter(persona__in=gone).delete()
        staying = thread.memberships.filter(persona__account__isnull=False).values("persona__account")
        Notification.objects.filter(thread=thread).exclude(account__in=staying).delete()


def open_to_board(thread: Thread, board: Board) -> None:
    """Lets all readers of the board read a room. It is not listed there, and nobody can write in it any more."""
    thread.board = board
    thread.save(update_fields=["board"])


@transaction.atomic(savepoint=False)
def open_section(thread: Thread, title: str, *, night: bool) -> None:
    """Starts a day or a night with the next post."""
    lock(thread)
    thread.sections = [*thread.sections, Section(title=str(title), night=night, first=thread.post_count + 1)]
    thread.save(update_fields=["sections"])


def lock(thread: Thread) -> None:
    """Locks the thread until the transaction ends, and brings this copy of it up to date."""
    [(thread.post_count, thread.sections, thread.locked)] = _locked(thread.pk)


@prepared
def _locked(thread_id: str) -> QuerySet[Thread, tuple[int, list[Section], bool]]:
    row = Thread.objects.select_for_update(no_key=True).filter(pk=thread_id)
    return row.values_list("post_count", "sections", "locked")


@prepared
def _own_personas(account_id: int) -> QuerySet[Persona]:
    return Persona.objects.filter(account=account_id, kind=Persona.Kind.OWN)
