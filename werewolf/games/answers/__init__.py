"""Votes and night choices, by private message or in the game thread."""
