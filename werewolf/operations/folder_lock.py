"""Lets processes that share a data folder take turns at starting."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from werewolf.operations.data_folder import prepare


@contextmanager
def turn(folder: Path, name: str, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Lets one process at a time into the block. SQLite's file lock works on every system, and ends with its holder."""
    prepare(folder)
    with closing(sqlite3.connect(folder / f".{name}.lock", timeout=0.2, isolation_level=None)) as lock:
        if not _take(lock):
            on_wait()
            while not _take(lock):
                pass
        yield


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
