"""Gives and takes back reactions. A person has at most one on a post, and its readers can see whose it is."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from forum import rates
from forum.actions.editing import lock_post, save_change
from forum.actions.posting import author_in, check_may_write_in, why_closed
from forum.models import Post, Reaction
from forum.policy import NotAllowed, policies

if TYPE_CHECKING:
    from forum.users import User


def takes_reactions(post: Post) -> bool:
    return not post.hidden and post.style != Post.Style.NOTICE


@transaction.atomic
def react(user: User, post: Post, emoji: str) -> None:
    """Sets a person's reaction to a post. Without an emoji it takes it back."""
    if emoji and emoji not in Reaction.EMOJI:
        raise NotAllowed(_("Choose one of the reactions."))
    check_may_write_in(post.thread, user)
    persona = author_in(post.thread, user)
    for policy in policies():
        persona = policy.check_reaction(user, post) or persona
    rates.spend(user, "reaction")
    lock_post(post)
    if reason := why_closed(post.thread, user):
        raise NotAllowed(reason)
    if not takes_reactions(post):
        raise NotAllowed(_("You cannot react to this post."))
    if emoji:
        post.reactions.update_or_create(persona=persona, defaults={"emoji": emoji})
    else:
        post.reactions.filter(persona=persona).delete()
    counts = Counter(post.reactions.values_list("emoji", flat=True))
    post.reaction_counts = " ".join(f"{each} {counts[each]}" for each in Reaction.EMOJI if counts[each])
    save_change(post, ["reaction_counts"])
