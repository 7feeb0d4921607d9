"""Stops a search that takes the database too long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

SECONDS = 2.0
STEPS_BETWEEN_CHECKS = 1000


class OutOfTime(Exception):
    pass


@contextmanager
def time_budget() -> Iterator[None]:
    """Raises `OutOfTime` from a query that outlasts the budget."""
    end = time.monotonic() + SECONDS
    try:
        with _sqlite_until(end) if connection.vendor == "sqlite" else _postgres_for(SECONDS):
            yield
    except OperationalError as error:
        if time.monotonic() < end:
            raise
        raise OutOfTime from error


@contextmanager
def _sqlite_until(end: float) -> Iterator[None]:
    # No transaction here, since it would take the lock that every writer needs.
    connection.ensure_connection()
    connection.connection.set_progress_handler(lambda: time.monotonic() > end, STEPS_BETWEEN_CHECKS)
    try:
        yield
    finally:
        connection.connection.set_progress_handler(None, 0)


@contextmanager
def _postgres_for(seconds: float) -> Iterator[None]:
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('statement_timeout', %s, true)", [f"{seconds * 1000:.0f}"])
        yield
        transaction.set_rollback(True)  # Ends the setting, also inside a caller's transaction.
