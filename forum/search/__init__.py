"""Searches posts, with a real index on SQLite and on PostgreSQL."""
