"""Starts a person's new topic or conversation, with its first post."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from django.db import IntegrityError, transaction

from forum import rates
from forum.actions.posting import reply
from forum.actions.reading import follow
from forum.actions.threads import own_persona, set_members
from forum.ids import id_for, random_id
from forum.models import Board, Persona, Thread
from forum.policy import policies

if TYPE_CHECKING:
    from forum.users import User


def writing_ban(user: User) -> str:
    return next((reason for policy in policies() if (reason := policy.writing_ban(user))), "")


def start_topic(user: User, board: Board, title: str, text: str, *, token: str = "") -> Thread:
    def prepare(thread: Thread) -> None:
        for policy in policies():
            policy.check_new_thread(user)
        follow(user, thread)

    pk = id_for(user.pk, token or random_id(), board.pk, title, text)
    return _start(user, Thread(pk=pk, kind=Thread.Kind.TOPIC, board=board, title=title), text, prepare)


def start_conversation(user: User, others: Sequence[Persona], title: str, text: str, *, token: str = "") -> Thread:
    """Starts a conversation. Its members are fixed, so nothing written in it can ever gain a reader."""
    pk = id_for(user.pk, token or random_id(), [other.pk for other in others], title, text)
    thread = Thread(pk=pk, kind=Thread.Kind.CONVERSATION, title=title)
    return _start(user, thread, text, lambda thread: set_members(thread, [own_persona(user), *others]))


@transaction.atomic
def leave_conversation(user: User, thread: Thread) -> None:
    set_members(thread, Persona.objects.filter(memberships__thread=thread).exclude(account=user))


@transaction.atomic
def _start(user: User, thread: Thread, text: str, prepare: Callable[[Thread], None]) -> Thread:
    try:
        with transaction.atomic():
            thread.save(force_insert=True)
    except IntegrityError:
        return Thread.objects.get(pk=thread.pk)  # The second click of two.
    prepare(thread)
    rates.spend(user, "thread")
    reply(user, thread, text)
    return thread
