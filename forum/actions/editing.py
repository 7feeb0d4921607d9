from __future__ import annotations

from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import rates
from forum.actions.post_text import index_post, read_post, read_unchecked, render_post
from forum.actions.posting import check_may_write_in, why_closed
from forum.markup import Document
from forum.models import Post, PostWords, Revision
from forum.policy import NotAllowed, policies

if TYPE_CHECKING:
    from forum.users import User


def check_edit(user: User, post: Post, document: Document) -> None:
    if post.author.account_id != user.pk or post.style == Post.Style.NOTICE or post.hidden:
        raise NotAllowed(_("You cannot edit this post."))
    if reason := why_closed(post.thread):
        raise NotAllowed(reason)
    check_may_write_in(post.thread, user)
    for policy in policies():
        policy.check_edit(user, post, document)


@transaction.atomic
def edit(user: User, post: Post, text: str) -> None:
    """Saves an author's own edit. What the post said before stays in its history."""
    source, document = read_post(text)
    check_edit(user, post, document)
    _lock(post)
    if post.hidden:
        raise NotAllowed(_("You cannot edit this post."))
    if source == post.source:
        return
    rates.spend(user, "post")
    Revision.objects.create(post=post, source=post.source, html=post.html, written_at=post.edited_at or post.created_at)
    post.source, post.edited_at = source, timezone.now()
    _store(post, document, user)


@transaction.atomic(savepoint=False)
def rewrite(post: Post, source: str) -> None:
    """Changes a post's text for the site itself: no checks, no history, and nobody is told."""
    _lock(post)
    post.source, document = read_unchecked(source)
    _store(post, document)


def hide_post(post: Post) -> None:
    """Takes the text out of every page, search, quote and history. `source` is kept for the moderators."""
    _set_hidden(post, hidden=True)


def show_post(post: Post) -> None:
    _set_hidden(post, hidden=False)


@transaction.atomic(savepoint=False)
def _set_hidden(post: Post, *, hidden: bool) -> None:
    _lock(post)
    post.hidden = hidden
    _store(post, read_unchecked(post.source)[1])


def _lock(post: Post) -> None:
    post.refresh_from_db(
        fields=["source", "html", "hidden", "edited_at"], from_queryset=Post.objects.select_for_update(no_key=True)
    )


def _store(post: Post, document: Document, writer: User | None = None) -> None:
    PostWords.objects.filter(post=post).delete()
    if post.hidden:
        post.html = ""
    else:
        render_post(post, document, writer)
        index_post(post, document)
    post.save(update_fields=["source", "html", "markup_version", "hidden", "edited_at"])
