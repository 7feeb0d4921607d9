"""What a block does. It never reaches a room or an alias, and only the one who made it is told of it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from forum.models import Block, Persona, Post, Reaction, Thread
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


def unwanted_reactions(reader: Reader, thread: Thread, posts: Sequence[Post]) -> list[Reaction]:
    """Returns the reactions to this reader's own posts that a block hides, from the reader alone. Not in a game."""
    own = [post for post in posts if post.reaction_counts and post.author.account_id == reader.pk]
    if thread.owner or not own or not reader.is_authenticated:
        return []
    return list(Reaction.objects.filter(post__in=own, persona__account__in=reader.blocks.values("blocked")))


def blocked_in(thread: Thread, reader: Reader) -> set[int]:
    """Returns the accounts whose messages this reader is spared. Public posts stay: they may be a game's votes."""
    if thread.kind != Thread.Kind.CONVERSATION or not reader.is_authenticated:
        return set()
    return set(reader.blocks.values_list("blocked", flat=True))


def kept_from_inbox(reader: User) -> Q:
    """Returns the condition on a conversation that stays out of this reader's inbox. `forum.unread` repeats it.

    A removed spammer started it, or someone blocked did and no third person has written in it.
    """
    posts = Post.objects.filter(thread=OuterRef("pk"))
    by_blocked = Q(author__account__in=reader.blocks.values("blocked"))
    goes_on = Exists(posts.exclude(by_blocked).exclude(author__account=reader))
    is_spam = Exists(posts.filter(number=1, author__hidden=True))
    return Q(is_spam | (Exists(posts.filter(by_blocked, number=1)) & ~goes_on), kind=Thread.Kind.CONVERSATION)
