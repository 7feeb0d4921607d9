"""Parses BBCode into a tree, from which come the HTML, the search text and the writer's own words."""

from forum.markup.contents import Words, own_words, pictures, plain_text, quoted_posts, texts_with_at_sign
from forum.markup.letters import clean_text, fold
from forum.markup.parser import MAX_DEPTH, MAX_LENGTH, MarkupError, parse
from forum.markup.quoting import quote
from forum.markup.rendering import RENDERER_VERSION, render
from forum.markup.tokens import uncovered
from forum.markup.tree import Colour, Document

__all__ = [
    "MAX_DEPTH",
    "MAX_LENGTH",
    "RENDERER_VERSION",
    "Colour",
    "Document",
    "MarkupError",
    "Words",
    "clean_text",
    "fold",
    "own_words",
    "parse",
    "pictures",
    "plain_text",
    "quote",
    "quoted_posts",
    "render",
    "texts_with_at_sign",
    "uncovered",
]
