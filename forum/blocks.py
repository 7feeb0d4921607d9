"""What a block does. It never reaches a room or an alias, and only the one who made it is told of it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from forum.models import Block, Persona, Post, Thread
from forum.policy import NotAllowed

if TYPE_CHECKING:
    from forum.access import Reader
    from forum.users import User


def check_message(sender: User, others: Sequence[User]) -> None:
    """Refuses a message between two people of whom either has blocked the other. A group goes on for the rest."""
    if len(others) != 1:
        return
    [other] = others
    if sender.blocks.filter(blocked=other).exists():
        raise NotAllowed(_("You have blocked %(name)s. Unblock them to write to them.") % {"name": other.username})
    if other.blocks.filter(blocked=sender).exists():
        raise NotAllowed(_("This message cannot be delivered."))


def not_to_notify(post: Post, accounts: Collection[int]) -> set[int]:
    """Returns those of these accounts whom a block, either way, keeps from hearing of this post."""
    author = post.author
    if not accounts or author.kind != Persona.Kind.OWN or post.thread.kind == Thread.Kind.ROOM:
        return set()
    either_way = Q(account=author.account_id, blocked__in=accounts) | Q(account__in=accounts, blocked=author.account_id)
    return {account for pair in Block.objects.filter(either_way).values_list("account", "blocked") for account in pair}


def stops_reaction(persona: Persona, post: Post) -> bool:
    """Says whether a post's author has blocked the one who reacts. In a game that stops nothing."""
    if post.thread.owner or not (persona.has_profile and post.author.has_profile):
        return False
    return Block.objects.filter(account=post.author.account_id, blocked=persona.account_id).exists()


def blocked_in(thread: Thread, reader: Reader) -> set[int]:
    """Returns the accounts whose messages this reader is spared. Public posts stay: they may be a game's votes."""
    if thread.kind != Thread.Kind.CONVERSATION or not reader.is_authenticated:
        return set()
    return set(reader.blocks.values_list("blocked", flat=True))


def started_by_someone_blocked(reader: User) -> Q:
    """Returns the condition on a conversation that stays out of this reader's inbox."""
    first = Post.objects.filter(thread=OuterRef("pk"), number=1, author__account__in=reader.blocks.values("blocked"))
    return Q(Exists(first), kind=Thread.Kind.CONVERSATION)
