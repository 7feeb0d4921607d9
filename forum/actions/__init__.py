"""Exports the actions by which other apps write to the forum."""

from forum.actions.boards import first_board
from forum.actions.editing import hide_post, rewrite, show_post
from forum.actions.posting import publish, reply
from forum.actions.reading import follow
from forum.actions.threads import create_thread, open_section, open_to_board, own_persona, set_members

__all__ = [
    "create_thread",
    "first_board",
    "follow",
    "hide_post",
    "open_section",
    "open_to_board",
    "own_persona",
    "publish",
    "reply",
    "rewrite",
    "set_members",
    "show_post",
]
