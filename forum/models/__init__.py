from forum.models.people import Allowance, Block, Notification, Persona, Preferences
from forum.models.posts import Bookmark, Picture, Post, PostWords, Reaction, Revision
from forum.models.threads import Board, Membership, Reading, Section, Thread

__all__ = [
    "Allowance",
    "Block",
    "Board",
    "Bookmark",
    "Membership",
    "Notification",
    "Persona",
    "Picture",
    "Post",
    "PostWords",
    "Preferences",
    "Reaction",
    "Reading",
    "Revision",
    "Section",
    "Thread",
]
