import os
from contextlib import contextmanager
from unittest import mock

from django.conf import settings
from django.db import connections
from django.db.utils import ConnectionHandler

from werewolf.operations import environment


@contextmanager
def using_database(url):
    """Points this thread's models at a running site's database."""
    before = connections["default"]
    with mock.patch.dict(os.environ, DATABASE_URL=url):
        connections["default"] = ConnectionHandler({"default": environment.database(settings.DATA_DIR)})["default"]
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = before
