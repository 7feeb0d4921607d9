from werewolf.games.models.game import Game, Room, Series, Story
from werewolf.games.models.history import LogEntry, Ruling, UnresolvedMessage
from werewolf.games.models.people import Note, Player, Signup, SignupPost, Watcher

__all__ = [
    "Game",
    "LogEntry",
    "Note",
    "Player",
    "Room",
    "Ruling",
    "Series",
    "Signup",
    "SignupPost",
    "Story",
    "UnresolvedMessage",
    "Watcher",
]
