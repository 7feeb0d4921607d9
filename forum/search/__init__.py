"""Full-text search, with a real index on SQLite and on PostgreSQL."""
