from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import markup, rates
from forum.actions.hidden_quotes import has_unlinked_quote, without_hidden_quotes
from forum.actions.notify import notify_about_edit
from forum.actions.post_text import check_pictures, index_post, read_post, read_unchecked, render_post
from forum.actions.posting import check_may_write_in, why_closed
from forum.actions.threads import lock
from forum.markup import Document
from forum.models import Persona, Picture, Post, PostWords, Revision
from forum.policy import NotAllowed, policies
from forum.sql import first_row

if TYPE_CHECKING:
    from forum.users import User

MOST_PICTURES = 500
POSTS_PER_SCAN = 100
COUNT_CHANGE = "UPDATE forum_thread SET changes = changes + 1 WHERE id = %s RETURNING changes"


def check_edit(user: User, post: Post, document: Document) -> None:
    if post.author.account_id != user.pk or post.style == Post.Style.NOTICE or post.hidden:
        raise NotAllowed(_("You cannot edit this post."))
    if reason := why_closed(post.thread, user):
        raise NotAllowed(reason)
    check_may_write_in(post.thread, user)
    for policy in policies():
        policy.check_edit(user, post, document)


@transaction.atomic
def edit(user: User, post: Post, text: str) -> None:
    """Saves an author's own edit. What the post said before stays in its history."""
    source, document = read_post(text)
    check_edit(user, post, document)
    check_pictures(user, post.thread, document)
    lock_post(post)
    if post.hidden:
        raise NotAllowed(_("You cannot edit this post."))
    if source == post.source:
        return
    rates.spend(user, "post")
    Revision.objects.create(post=post, source=post.source, html=post.html, written_at=post.edited_at or post.created_at)
    post.source, post.edited_at = source, timezone.now()
    notify_about_edit(post, document, _store(post, document, user))


@transaction.atomic(savepoint=False)
def rewrite(post: Post, source: str) -> None:
    """Changes a post's text for the site itself: no checks, no history, and nobody is told."""
    lock_post(post)
    post.source, document = read_unchecked(source)
    _store(post, document)


def hide_post(post: Post) -> None:
    """Takes the text and its pictures out of every page, search, quote and history. `source` is kept."""
    set_hidden([post], hidden=True)


def show_post(post: Post) -> None:
    set_hidden([post], hidden=False)


@transaction.atomic(savepoint=False)
def set_hidden(posts: Sequence[Post], *, hidden: bool) -> None:
    for post in posts:
        lock_post(post)
        post.hidden = hidden
        _store(post, read_unchecked(post.source)[1])
        sources = [post.source, *post.revisions.values_list("source", flat=True)]
        shown = [picture for source in sources for picture in markup.pictures(read_unchecked(source)[1])]
        own = Picture.objects.filter(pk__in=shown[:MOST_PICTURES], owner=post.author.account_id, on_profile=False)
        own.update(hidden=hidden)
    for start in range(0, len(posts), POSTS_PER_SCAN):
        _redraw_quotes_of(posts[start : start + POSTS_PER_SCAN])


def _redraw_quotes_of(posts: Sequence[Post]) -> None:
    names_one = reduce(or_, (Q(source__contains=post.pk) for post in posts))
    later = Post.objects.filter(reduce(or_, (Q(thread=post.thread_id, number__gt=post.number) for post in posts)))
    has_quote = Q(source__icontains="quote")

    def may_quote_one(source: str) -> bool:
        return any(post.pk in source for post in posts) or has_unlinked_quote(read_unchecked(source)[1])

    for quoting in Post.objects.filter(names_one | Q(has_quote, pk__in=later), hidden=False).order_by("created_at"):
        if may_quote_one(quoting.source):
            lock_post(quoting)
            _store(quoting, read_unchecked(quoting.source)[1])
    for revision in Revision.objects.filter(names_one | Q(has_quote, post__in=later)).select_related("post"):
        shown = without_hidden_quotes(revision.post, read_unchecked(revision.source)[1])
        revision.html = markup.render(shown)
        revision.save(update_fields=["html"])


def lock_post(post: Post) -> None:
    """Locks a post, after its thread as a reply does, and brings this copy of it up to date."""
    lock(post.thread)
    post.refresh_from_db(
        fields=["source", "html", "hidden", "edited_at"], from_queryset=Post.objects.select_for_update(no_key=True)
    )


def _store(post: Post, document: Document, writer: User | None = None) -> list[Persona]:
    """Stores a changed post, and returns whom it mentions."""
    mentioned = []
    PostWords.objects.filter(post=post).delete()
    if post.hidden:
        post.html = ""
    else:
        mentioned = render_post(post, document, writer)
        index_post(post, document)
    save_change(post, ["source", "html", "markup_version", "hidden", "edited_at"])
    return mentioned


def save_change(post: Post, fields: Sequence[str]) -> None:
    """Saves fields of a locked post, so that open pages fetch it again."""
    [post.last_change] = first_row(COUNT_CHANGE, post.thread_id) or ()
    post.save(update_fields=[*fields, "last_change"])
