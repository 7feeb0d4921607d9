from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connections

from werewolf.operations import data_folder, folder_lock

MIGRATION_LOCK = 20_30


class Command(migrate.Command):
    """Django's command, which here also makes the data folder and lets processes that start together take turns."""

    def execute(self, *args: Any, **options: Any) -> Any:
        data_folder.prepare(settings.DATA_DIR)
        connection = connections[options["database"]]
        if connection.vendor != "postgresql":
            with folder_lock.turn(settings.DATA_DIR, "migrate"):
                return super().execute(*args, **options)
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            try:
                return super().execute(*args, **options)
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
