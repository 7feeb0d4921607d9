from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError

from werewolf.operations import backups, data_folder, environment


class Command(BaseCommand):
    help = "Fills this site from a backup, whichever database that came from. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite everything that this site holds")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        data_folder.prepare(settings.DATA_DIR)
        try:
            with file.open("rb") as opened:
                manifest = backups.restore(opened, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except backups.CannotRestore as reason:
            raise CommandError(f"{reason} Nothing was changed.") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from None
        data_folder.store_secret_key(settings.DATA_DIR, manifest.secret_key)
        call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Restored {sum(manifest.rows.values())} rows from {file}.")
        if environment.secret_key() not in ("", manifest.secret_key):
            self.stdout.write("WEREWOLF_SECRET_KEY is not the backup's key. Unset it, or everybody is logged out.")
