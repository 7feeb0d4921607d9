"""Seating the players, dealing their roles and starting the game."""
