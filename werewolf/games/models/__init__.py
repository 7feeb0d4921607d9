from werewolf.games.models.game import Game, Room, Series, Story
from werewolf.games.models.history import Letter, LogEntry, Ruling
from werewolf.games.models.people import Note, Player, Signup, SignupPost, Watcher

__all__ = [
    "Game",
    "Letter",
    "LogEntry",
    "Note",
    "Player",
    "Room",
    "Ruling",
    "Series",
    "Signup",
    "SignupPost",
    "Story",
    "Watcher",
]
