"""The forum threads that belong to a game, and who is a member of each."""
