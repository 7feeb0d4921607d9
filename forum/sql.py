"""Runs statements that are built only once, or written by hand and valid on both SQLite and PostgreSQL.

Only for what a thread page, a poll, a reply or a closing phase runs every time; everything else uses the ORM.
`_Statement` relies on Django's private query compiler. Without it a reply takes 1.6 times the CPU through the ORM and
1.05 times through `Manager.raw`, and either misses its target (docs/performance.md).
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.backends.utils import CursorWrapper
from django.db.models import query

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


def first_row(statement: str, *parameters: Any) -> tuple[Any, ...] | None:
    rows = _rows(statement, parameters)
    return rows[0] if rows else None


def execute(statement: str, *parameters: Any) -> None:
    with _cursor() as cursor:
        cursor.execute(statement, _stored(parameters))


def prepared(describe: Callable[Arguments, query.QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Builds the SQL of a function's queryset at the first call, and only runs it again at each later one.

    The function is given placeholders, so all it can do with an argument is filter on it. Arguments are positional
    and single values. Its queryset yields models, with `select_related` and annotations, or a plain `values_list`.
    """
    statements: dict[str, _Statement] = {}

    @wraps(describe)
    def run(*arguments: Arguments.args, **_none: Arguments.kwargs) -> list[Row]:
        vendor = connection.vendor
        if vendor not in statements:
            placeholders: Any = map(_Placeholder, range(len(arguments)))
            statements[vendor] = _Statement(describe(*placeholders, **_none))
        return statements[vendor].run(arguments)

    return run


class _Placeholder(models.Expression):
    def __init__(self, place: int) -> None:
        super().__init__(models.Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    """Loads rows as Django's `ModelIterable` does, but compiles the query only once."""

    def __init__(self, queryset: Any) -> None:
        self.compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, _sql, _alias in compiler.select])
        self.model = None if queryset._fields else queryset.model
        if self.model:
            places = compiler.klass_info["select_fields"]
            self.own = slice(places[0], places[-1] + 1)
            self.names = [column.target.attname for column, _sql, _alias in compiler.select[self.own]]
            populators_of = query.get_related_populators  # type: ignore[attr-defined]
            self.related = populators_of(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        parameters = [arguments[each.place] if isinstance(each, _Placeholder) else each for each in self.parameters]
        rows = self.compiler.apply_converters(_rows(self.sql, parameters), self.converters)
        return [self._instance(row) if self.model else tuple(row) for row in rows]

    def _instance(self, row: list[Any]) -> Any:
        assert self.model
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own])
        for related in self.related:
            related.populate(row, instance)
        for name, place in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[place])
        return instance


def _rows(statement: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with _cursor() as cursor:
        cursor.execute(statement, _stored(parameters))
        return list(cursor.fetchall())


def _cursor() -> CursorWrapper:
    """Returns a cursor. On PostgreSQL it sends the values apart, so that a repeated statement is planned only once."""
    cursor = connection.cursor()
    # Not while Django logs queries: psycopg keeps no text of a prepared one.
    if connection.vendor == "postgresql" and not connection.queries_logged:
        cursor.cursor.close()
        cursor.cursor = psycopg.Cursor(connection.connection)
    return cursor


def _stored(values: Sequence[Any]) -> list[Any]:
    return [connection.ops.adapt_datetimefield_value(each) if isinstance(each, datetime) else each for each in values]
