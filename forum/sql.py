"""Plain SQL for the few statements behind every page, poll and reply: the ORM takes longer to build them than the
database takes to run them. Each must be valid on both SQLite and PostgreSQL."""

from typing import Any

from django.db import connection


def first_row(statement: str, *parameters: Any) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        rows = cursor.fetchall()
    return rows[0] if rows else None
