"""Turns typed text into what is stored with a post: its source, its HTML and its words for the search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from forum import markup
from forum.actions.hidden_quotes import without_hidden_quotes
from forum.markup import Document
from forum.markup.tree import Style, Text
from forum.models import Picture, Post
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


def render_post(post: Post, document: Document, writer: User | None) -> None:
    shown = without_hidden_quotes(post, document)
    post.html, post.markup_version = markup.render(shown, mark_vote=post.is_vote), markup.RENDERER_VERSION
    if writer and (pictures := markup.pictures(document)):
        # Uploaded before there was a thread to guard them.
        loose = Picture.objects.filter(pk__in=pictures[:100], owner=writer, thread=None, on_profile=False)
        loose.update(thread=post.thread)


def index_post(post: Post, document: Document) -> None:
    text = f"{markup.plain_text(document, quotes=False)}\n{post.facts}"
    if post.number == 1:
        text += f"\n{post.thread.title}"
    execute("INSERT INTO forum_postwords (post_id, words) VALUES (%s, %s)", post.pk, " ".join(index_words(text)))
