"""Turns typed text into what is stored with a post: its source, its HTML and its words for the search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Q
from django.utils.translation import gettext as _

from forum import access, markup, names
from forum.actions.hidden_quotes import without_hidden_quotes
from forum.markup import Document
from forum.markup.tree import Style, Text
from forum.models import Persona, Picture, Post, Thread
from forum.policy import NotAllowed
from forum.search.words import index_words
from forum.sql import execute

if TYPE_CHECKING:
    from forum.users import User


def read_markup(text: str) -> tuple[str, Document]:
    try:
        document = markup.parse(text)
    except markup.MarkupError as error:
        raise NotAllowed(str(error)) from error
    return markup.clean_text(text).strip(), document


def read_post(text: str) -> tuple[str, Document]:
    source, document = read_markup(text)
    if not source:
        raise NotAllowed(_("Write something first."))
    return source, document


def read_unchecked(text: str) -> tuple[str, Document]:
    """Parses text, or keeps it as plain text if it is past a limit: a long story must not stop a phase closing."""
    try:
        return read_markup(str(text))
    except NotAllowed:
        source = markup.clean_text(str(text))
        return source, Document([Text(source, Style(), own=True)])


def check_pictures(writer: User, thread: Thread, document: Document) -> None:
    """Refuses a picture that opens for the writer but not for all readers. One that he cannot open is like none."""
    if not (ids := markup.pictures(document)[:100]):
        return
    elsewhere = Picture.objects.filter(access.may_read(writer, "thread__"), pk__in=ids).exclude(thread=thread)
    if thread.board and thread.board.staff_only:
        is_shared = Q(thread__board__isnull=False)
    elif thread.board is None or thread.board.members_only:
        is_shared = Q(thread__board__staff_only=False)
    else:
        is_shared = Q(thread__board__staff_only=False, thread__board__members_only=False)
    if elsewhere.exclude(is_shared).exists():
        raise NotAllowed(
            _("A picture in your text is from a private thread, so others here cannot see it. Upload it again here.")
        )


def render_post(post: Post, document: Document, writer: User | None) -> list[Persona]:
    """Sets the post's HTML, and returns whom it mentions."""
    mentioned = names.mentioned_in(document, post.thread)
    shown = without_hidden_quotes(post, document)
    post.html = markup.render(shown, mark_vote=post.is_vote, mentioned=[each.name for each in mentioned])
    post.markup_version = markup.RENDERER_VERSION
    if writer and (pictures := markup.pictures(document)):
        # Uploaded before there was a thread to guard them.
        loose = Picture.objects.filter(pk__in=pictures[:100], owner=writer, thread=None, on_profile=False)
        loose.update(thread=post.thread)
    return mentioned


def index_post(post: Post, document: Document) -> None:
    text = f"{markup.plain_text(document, quotes=False)}\n{post.facts}"
    if post.number == 1:
        text += f"\n{post.thread.title}"
    execute("INSERT INTO forum_postwords (post_id, words) VALUES (%s, %s)", post.pk, " ".join(index_words(text)))
