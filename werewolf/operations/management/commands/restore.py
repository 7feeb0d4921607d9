import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError

from werewolf.operations import backups, data_folder, environment


@contextmanager
def _opened(file: Path) -> Iterator[IO[bytes]]:
    """Opens the file or standard input, for a container that may not read the host's file."""
    if file != Path("-"):
        with file.open("rb") as opened:
            yield opened
        return
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
        yield copy


class Command(BaseCommand):
    help = "Fills this site from a backup, whichever database that came from. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the backup, or - to read it from standard input")
        parser.add_argument("--replace", action="store_true", help="overwrite everything that this site holds")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        data_folder.prepare(settings.DATA_DIR)
        try:
            with _opened(file) as opened:
                manifest = backups.restore(opened, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except backups.CannotRestore as reason:
            raise CommandError(f"{reason} Nothing was changed.") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from None
        data_folder.store_secret_key(settings.DATA_DIR, manifest.secret_key)
        call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Restored {sum(manifest.rows.values())} rows.")
        if environment.secret_key() not in ("", manifest.secret_key):
            self.stdout.write("WEREWOLF_SECRET_KEY is not the backup's key. Unset it, or everybody is logged out.")
