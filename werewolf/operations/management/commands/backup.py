import os
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils import timezone

from werewolf.operations import backups


class Command(BaseCommand):
    help = "Writes the whole site to one file. It is safe while games run."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="by default, a new file under backups/ with the data")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        path = file or settings.DATA_DIR / "backups" / f"werewolf-{timezone.now():%Y%m%d-%H%M%S}.zip"
        if path.exists():
            raise CommandError(f"{path} already exists. Choose a new file's name.")
        try:
            if not connection.introspection.table_names():
                raise CommandError("The database is empty. Check WEREWOLF_DATA_DIR and DATABASE_URL.")
            self.write(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {str(error).splitlines()[0]}") from None
        self.stdout.write(f"Wrote {path}. It holds every role and private message: keep it safe.")

    def write(self, path: Path) -> None:
        """Writes the backup, which gets its name only when it is whole."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                backups.write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.rename(path)
