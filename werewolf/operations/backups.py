"""Writes and restores backups: zip files with each table's rows as lines of JSON, for SQLite and PostgreSQL alike.

It names the migrations that its rows were written under, so a later version can still restore it.
"""

import base64
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import timedelta
from itertools import islice
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils.duration import duration_iso_string

FORMAT = 1
MANIFEST = "manifest.json"
LEFT_OUT = {"operations_heartbeat", "operations_uptime", "operations_cacheentry"}
# A site that was started once, and never used, has rows in these.
NO_ONES_DATA = {"django_content_type", "auth_permission", "django_session", "accounts_administratorlink"}


class CannotRestore(Exception):
    """Raised with the reason when a backup is refused. The site is unchanged."""


@dataclass
class Manifest:
    format: int
    secret_key: str
    migrations: list[tuple[str, str]]
    rows: dict[str, int]


def write(file: IO[bytes]) -> Manifest:
    with _snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        executor = MigrationExecutor(connection)
        migrations = sorted(executor.loader.applied_migrations)
        rows = {table: _write_table(archive, model) for table, model in _tables(executor, migrations).items()}
        manifest = Manifest(FORMAT, str(settings.SECRET_KEY), migrations, rows)
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
    return manifest


def restore(file: IO[bytes], *, replace: bool) -> Manifest:
    archive, manifest = _open_whole(file)
    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    if manifest.format != FORMAT or not set(manifest.migrations) <= executor.loader.graph.nodes.keys():
        raise CannotRestore("This backup was made by a newer version of Werewolf. Upgrade first.")
    if not applied <= set(manifest.migrations):
        raise CannotRestore("This backup is older than this site's tables. Restore it into a new, empty database.")
    if not replace and _holds_data(_tables(executor, sorted(applied))):
        raise CannotRestore("This site already holds data. Add --replace to overwrite all of it.")
    missing = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in missing if (step.app_label, step.name) in manifest.migrations]
    executor.migrate(manifest.migrations, plan)
    tables = _tables(executor, manifest.migrations)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
            for model in tables.values():
                _read_table(archive, model)
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    except (KeyError, ValueError, ValidationError, DataError, IntegrityError) as error:
        raise CannotRestore(f"The backup's rows do not fit this database ({type(error).__name__}).") from error
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """Opens a transaction in which every read sees one moment, and for which no vote has to wait."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take SQLite's one write lock.
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _tables(executor: MigrationExecutor, migrations: list[tuple[str, str]]) -> dict[str, type[Model]]:
    """Returns the models as they are after these migrations, whatever the code has made of them since."""
    known = [migration for migration in migrations if migration in executor.loader.graph.nodes]
    models = executor.loader.project_state(known).apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: model
        for model in models
        if model._meta.managed and not model._meta.proxy and model._meta.db_table not in LEFT_OUT
    }


def _holds_data(tables: dict[str, type[Model]]) -> bool:
    return any(model._base_manager.exists() for table, model in tables.items() if table not in NO_ONES_DATA)


def _as_text(value: object) -> str:
    """Encodes a value for the field's `to_python`. Django's own encoder would round away a vote's microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_fields if field.concrete]


def _write_table(archive: zipfile.ZipFile, model: type[Model]) -> int:
    count = 0
    rows = model._base_manager.order_by().values(*(field.attname for field in _fields(model)))
    with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as lines:
        for row in rows.iterator(chunk_size=200):
            lines.write(json.dumps(row, default=_as_text).encode() + b"\n")
            count += 1
    return count


def _read_table(archive: zipfile.ZipFile, model: type[Model]) -> None:
    fields, quote = _fields(model), connection.ops.quote_name
    columns, marks = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    with archive.open(f"{model._meta.db_table}.jsonl") as lines, connection.cursor() as cursor:
        while rows := [json.loads(line) for line in islice(lines, 200)]:
            values = [[f.get_db_prep_save(f.to_python(row[f.attname]), connection) for f in fields] for row in rows]
            cursor.executemany(insert, values)


def _open_whole(file: IO[bytes]) -> tuple[zipfile.ZipFile, Manifest]:
    """Reads every byte, which checks it against the zip's checksums, before anything is changed."""
    try:
        archive = zipfile.ZipFile(file)
        manifest = Manifest(**json.loads(archive.read(MANIFEST)))
        manifest.migrations = [(app, name) for app, name in manifest.migrations]
        for table, count in manifest.rows.items():
            with archive.open(f"{table}.jsonl") as lines:
                if sum(1 for _line in lines) != count:
                    raise ValueError(table)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, ValueError, TypeError, RuntimeError) as error:
        raise CannotRestore("This file is damaged, or it is not a Werewolf backup.") from error
    return archive, manifest
