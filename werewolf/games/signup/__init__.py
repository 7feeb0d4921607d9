"""Announcing a game, and the list of those who want to play."""
